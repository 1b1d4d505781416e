#!/usr/bin/env node
const { existsSync } = require("node:fs");

// Scripts run `check` once for each answer, so with no deployment to open it uses a build that starts fast.
const args = process.argv.slice(2);
const hasDeployment = args.some((arg) => /^--(?:config|data)/.test(arg)) || existsSync("factlatch.yaml");
if (args[0] === "check" && !hasDeployment) require("./run-check.js").runCheck();
else import("../dist/cli-main.js");
