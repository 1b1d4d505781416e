// Makes a fresh clone ready to run: installs and builds, and does nothing when both are already done.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../", import.meta.url));
const changedAt = (path) => statSync(root + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command) {
  // onnxruntime-node would otherwise download GPU libraries. Progress goes to standard error, clear of any output.
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" };
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(2);
}

// A linked node_modules belongs to another checkout, and npm would empty it.
const isLinked = lstatSync(`${root}node_modules`, { throwIfNoEntry: false })?.isSymbolicLink();
if (!isLinked && changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  console.error("Installing dependencies. On Node 20 this may compile SQLite, which takes a minute or two.");
  run("npm ci --include=dev --no-audit --no-fund --loglevel=error");
}

const sources = ["src/", "rulebooks/", "web/", "scripts/"]
  .filter((folder) => existsSync(root + folder))
  .flatMap((folder) => readdirSync(root + folder, { recursive: true }).map((name) => folder + name))
  .filter((path) => !path.endsWith("embedded.ts"));
// Written last, so a build that failed half-way does not count.
const builtAt = changedAt("dist/LICENSES.txt");
if (["package.json", ...sources].some((path) => changedAt(path) > builtAt)) run("npm run --silent build");
