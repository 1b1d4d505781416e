// What the scripts that fit the rulebook's weights share.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import "./embed.mjs";

/** A weight is ten times the natural logarithm of the odds that its signal gives. */
export const SCALE = 10;

const { outputFiles } = await build({
  stdin: {
    contents: ["gate", "places/scorer", "rulebook/hygiene"]
      .map((name) => `export * from "./src/gate/${name}.ts";`)
      .join(""),
    resolveDir: ".",
  },
  bundle: true,
  format: "esm",
  write: false,
});
export const engine = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
);

/** A line of the local judge's cases has a true draft, and the replacements that each make a false twin of it. */
function expand({ q: question, e: evidence, d: draft, hard, soft }) {
  const twins = [...hard, ...soft].map(([from, to]) => draft.replace(from, () => to));
  return [draft, ...twins].map((text, at) => ({
    question,
    evidence,
    draft: text,
    label: { expect: at ? "withhold" : "pass" },
  }));
}

/** The cases in the files that the command line names. */
export const cases = process.argv.slice(2).flatMap((file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .flatMap((line) => (line.d ? expand(line) : line)),
);

/** Gives each name a number, in the order in which they are first met. */
export function numbering() {
  const numbers = new Map();
  return { numbers, numberOf: (name) => numbers.get(name) ?? numbers.set(name, numbers.size).get(name) };
}
