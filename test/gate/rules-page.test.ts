import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FINDING_CLASSES } from "../../src/gate/findings.js";
import { createGate } from "../../src/gate/index.js";

const page = readFileSync(new URL("../../docs/rules.md", import.meta.url), "utf8");
const evidence = JSON.parse(/```json\n(.*?)```/s.exec(page)[1]);
const sections = [...page.matchAll(/^### `(.+)`\n([^#]*)/gm)].map(([, name, text]) => ({ name, text }));
const examples = (verdict) =>
  sections.flatMap(({ name, text }) =>
    [...text.matchAll(new RegExp(`^- ${verdict}: \`(.+)\`$`, "gm"))].map(([, draft]) => [name, draft]),
  );
const gate = createGate();

test("the page has one section for each finding class", () => {
  expect(sections.map(({ name }) => name)).toEqual(FINDING_CLASSES);
});

test.each(examples("Passes"))("%s: %s passes", (_name, draft) => {
  expect(gate.check({ evidence, draft }).outcome).toBe("pass");
});

test.each(examples("Withheld"))("%s: %s is withheld for that", (name, draft) => {
  expect(gate.check({ evidence, draft }).findings).toContainEqual(
    expect.objectContaining({ class: name, enforced: true }),
  );
});
