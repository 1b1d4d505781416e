// The gate does no I/O, so its rulebooks and the hash of its own source are written into it before each build.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8").replaceAll("\r\n", "\n");
const list = (folder) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .sort();

const engine = createHash("sha256");
for (const name of list("src/gate").filter((name) => name.endsWith(".ts") && name !== "embedded.ts")) {
  engine.update(JSON.stringify([name, read(`src/gate/${name}`)]));
}
const rulebook = (folder) =>
  JSON.stringify(
    Object.fromEntries(
      list(`rulebooks/${folder}`)
        .filter((name) => name.endsWith(".txt"))
        .map((name) => [name, read(`rulebooks/${folder}/${name}`)]),
    ),
  );
// What every rulebook shares cannot be replaced, so it is part of the engine.
engine.update(rulebook("common")).update(rulebook("judge"));

// Hashing a rulebook would be a quarter of the gate's start-up, so the gate's own function does it here.
const [bundle] = buildSync({
  entryPoints: [fileURLToPath(new URL("src/gate/rulebook/rulebook.ts", root))],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { rulebookId } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
const idOf = (name) => rulebookId(name, JSON.parse(rulebook(name)));

const classFiles = list("rulebooks/common").filter((name) => !/^(?:roles|qualifiers|weights|doubts)\./.test(name));
const headsOf = (names) => {
  const heads = names.flatMap((name) => read(`rulebooks/common/${name}`).match(/^[a-z-]+(?=:)/gm));
  return [...new Set(heads)].map((head) => `"${head}"`).join(" | ");
};

writeFileSync(
  new URL("src/gate/embedded.ts", root),
  `// Written by scripts/embed.mjs.
export const RELEASE: string = "${JSON.parse(read("package.json")).version}";
export const ENGINE_ID: string = "${engine.digest("hex").slice(0, 32)}";
/** A word has at most one role, and may have several classes. */
export type Role = ${headsOf(["roles.txt"])};
export type WordClass = ${headsOf(classFiles)};
export const RULEBOOK_IDS = { english: "${idOf("english")}", minimal: "${idOf("minimal")}" };
export const CLASS_FILES: readonly string[] = ${JSON.stringify(classFiles)};
export const COMMON: Readonly<Record<string, string>> = ${rulebook("common")};
export const JUDGE: Readonly<Record<string, string>> = ${rulebook("judge")};
export const ENGLISH: Readonly<Record<string, string>> = ${rulebook("english")};
export const MINIMAL: Readonly<Record<string, string>> = ${rulebook("minimal")};
`,
);
