// Bundled, because resolving hundreds of small modules would be most of a command's run time.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import "./embed.mjs";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const exported = Object.values(exports).flatMap(({ types }) =>
  types ? [types.replace("./dist/types/", "src/").replace(".d.ts", ".ts")] : [],
);
const sources = readdirSync("src", { recursive: true }).map((name) => `src/${name.replaceAll("\\", "/")}`);
const workers = sources.filter((name) => name.endsWith(".worker.ts"));

// One flat folder, so that any chunk finds a worker at "./name.worker.js" and the package's files at "../".
const outputName = (path) =>
  workers.includes(path)
    ? path.replace(/^.*\/|\.ts$/g, "")
    : path.replace(/^src\/|(\/index)?\.ts$/g, "").replaceAll("/", "-");

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: [...exported, "src/cli/main.ts", ...workers]
    .filter((path) => sources.includes(path))
    .map((path) => ({ in: path, out: outputName(path) })),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});
await import("./build-check.mjs");
