const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const BUNDLE = join(__dirname, "../dist/check.cjs");
/** Bytecode from the build. Only the V8 that made it can use it; any other compiles the source. */
const CODE_CACHE = `${BUNDLE}.${process.versions.v8}.cache`;

function runCheck() {
  const script = new Script(`(function (require) {${readFileSync(BUNDLE, "utf8")}\n})`, {
    filename: BUNDLE,
    cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined,
  });
  script.runInThisContext()(require);
  return script;
}

module.exports = { CODE_CACHE, runCheck };
