# The real Python clients, which the proxy is tried with.
python_clients=~/.cache/factlatch-ci/python-clients
export FACTLATCH_TEST_PYTHON_CLIENTS=$python_clients/bin/python
cmp -s examples/python/requirements.txt "$python_clients/requirements.txt" || {
  python3 -m venv "$python_clients" &&
    "$python_clients/bin/pip" install --quiet --no-compile --requirement examples/python/requirements.txt &&
    cp examples/python/requirements.txt "$python_clients"
}
