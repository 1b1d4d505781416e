// Runs the marked examples in README.md and docs/. CONTRIBUTING.md describes the marks.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { BIN, folder } from "../cli/run.js";

const root = fileURLToPath(new URL("../../", import.meta.url));
const markdownIn = (path) =>
  readdirSync(join(root, path))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(path, name));
const pages = [...markdownIn("."), ...markdownIn("docs")].map((page) => [page, readFileSync(join(root, page), "utf8")]);

const MARKED =
  /^<!-- (?:run|file: (?<file>\S+)) -->\n```(?<language>\w*)\n(?<code>.*?)^```\n(?:\n*```text\n(?<output>.*?)^```)?/gms;

function scratchProject() {
  const project = folder({ "package.json": '{ "type": "module" }' });
  cpSync(join(root, "examples"), join(project, "examples"), { recursive: true });
  mkdirSync(join(project, "node_modules/.bin"), { recursive: true });
  symlinkSync(root, join(project, "node_modules/factlatch"));
  symlinkSync(BIN, join(project, "node_modules/.bin/factlatch"));
  return project;
}

const squeeze = (text) => text.replace(/[ \t]+/g, " ").trim();

function expectInOrder(output, expected) {
  let rest = squeeze(output);
  for (const part of expected.split(/\n|…/).map(squeeze).filter(Boolean)) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}

/** In a console session, commands follow a prompt and every other line is output. */
function splitSession(code) {
  const command = /^\$ ((?:.*\\\n)*.*)\n/gm;
  return { script: [...code.matchAll(command)].map(([, line]) => line).join("\n"), shown: code.replace(command, "") };
}

test.each(pages.filter(([, text]) => /^<!-- run -->$/m.test(text)))(
  "the examples in %s run as shown",
  (_page, text) => {
    const project = scratchProject();
    const env = { ...process.env, PATH: join(project, "node_modules/.bin") + delimiter + process.env.PATH };
    const lastFolder = join(project, ".last-folder");
    const blocks = [...text.matchAll(MARKED)];
    expect(blocks).toHaveLength(text.match(/^<!-- (?:run|file:)/gm).length);

    for (const { groups } of blocks) {
      const { file, language, code, output = "" } = groups;
      const cwd = existsSync(lastFolder) ? readFileSync(lastFolder, "utf8").trim() : project;
      if (file) {
        mkdirSync(dirname(join(cwd, file)), { recursive: true });
        writeFileSync(join(cwd, file), code);
        continue;
      }
      expect(["sh", "console", "js"]).toContain(language);
      const { script, shown } = language === "console" ? splitSession(code) : { script: code, shown: "" };
      // A session shows what a refusal prints, so it may exit 1. Any other example has to succeed.
      const shell = `exec 2>&1; trap 'pwd >"${lastFolder}"' EXIT; ${language === "sh" ? "set -e" : ""}\n${script}`;
      const run =
        language === "js"
          ? spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd, env, encoding: "utf8" })
          : spawnSync("bash", ["-c", shell], { cwd, env, encoding: "utf8" });
      if (!shown.trim() && !output) expect(run.status, `${script}\n${run.stdout}${run.stderr}`).toBe(0);
      if (language === "js") expect(run.status, run.stderr).toBe(0);
      expectInOrder(run.stdout, shown + output);
    }
  },
);

test.each(pages)("the links in %s lead to files that exist", (page, text) => {
  const prose = text.replace(/^```.*?^```/gms, "").replace(/`[^`\n]*`/g, "");
  const targets = [...prose.matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});
