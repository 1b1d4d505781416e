#!/usr/bin/env node
const { existsSync } = require("node:fs");

// Scripts run `check` once for each answer, so with no deployment, glossary or judge to open it uses a build that starts fast.
const args = process.argv.slice(2);
const needsMore = args.some((arg) => /^--(?:config|data|glossary|judge)/.test(arg)) || existsSync("factlatch.yaml");
if (args[0] === "check" && !needsMore) require("./run-check.js").runCheck();
else import("../dist/cli-main.js");
