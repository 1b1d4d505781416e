// Bundled, because resolving hundreds of small modules would be most of a command's run time.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import "./embed.mjs";
import { writeLicences } from "./licences.mjs";

const { exports, dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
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

// Copied in. An update to one of the gate's could change verdicts, and the others are hundreds of small files.
const COPIED = ["markdown-it", "entities", "@noble/hashes", "kysely", "zod", "yaml", "jsonc-parser"];

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [...exported, "src/cli/main.ts", ...workers]
    .filter((path) => sources.includes(path))
    .map((path) => ({ in: path, out: outputName(path) })),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  // Its build for Node is CommonJS, which cannot be copied into a module.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !COPIED.includes(name)),
  metafile: true,
  logLevel: "warning",
});
const others = await Promise.all([import("./build-page.mjs"), import("./build-check.mjs")]);
writeLicences(metafile, ...others.map((other) => other.metafile));
