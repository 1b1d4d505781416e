// npm run bench [-- NAME…]   runs every bench/NAME.mjs, or the named ones
// npm run bench -- NAME --option …   passes options on
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL("./", import.meta.url));
const all = readdirSync(folder)
  .filter((file) => file.endsWith(".mjs") && file !== "run.mjs")
  .map((file) => file.slice(0, -".mjs".length));

const args = process.argv.slice(2);
const firstOption = args.findIndex((arg) => !all.includes(arg));
const options = firstOption < 0 ? [] : args.splice(firstOption);
if (args.length === 0 && options.length > 0) {
  console.error(`Name a benchmark first: ${all.join(", ")}.`);
  process.exit(2);
}

for (const name of args.length > 0 ? args : all) {
  console.log(`\n# ${name}\n`);
  const { status } = spawnSync(process.execPath, [`${folder}${name}.mjs`, ...options], { stdio: "inherit" });
  if (status !== 0) {
    console.error(`${name} failed.`);
    process.exitCode = 1;
  }
}
