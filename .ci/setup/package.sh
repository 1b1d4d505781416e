# The current long-term-support Node, on which the packed package is also tried.
node_lts_home=~/.cache/factlatch-ci/node-lts
export FACTLATCH_TEST_NODE_LTS=$node_lts_home/node_modules/node/bin/node
[ -x "$FACTLATCH_TEST_NODE_LTS" ] || {
  mkdir -p "$node_lts_home" &&
    echo '{ "allowScripts": { "node": true } }' >"$node_lts_home/package.json" &&
    npm install --prefix "$node_lts_home" --no-audit --no-fund --loglevel=error node@26
}
