import { renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factlatch, folder } from "../cli/run.js";
import { indexed } from "./support.js";

const MANIFEST = "factlatch.manifest.yaml";
const HR_ONLY = "defaults: { roles: [hr] }";
const PAY = { "hr/2026/pay.txt": "The director's salary is $190,000." };
const hr = { id: "ana", roles: ["hr"] };

const canRead = async (documents, principal?) => (await documents.search("salary", { principal })).hits.length > 0;

test.each([
  ["a date", "defaults: { effective: 2026-01-01 }", { roles: ["hr"] }],
  ["an entry", "documents: { pay.txt: { title: Pay } }", { roles: ["hr"] }],
  ["no document", "documents: {}", { roles: ["hr"] }],
  ["other readers", "defaults: { users: [raj] }", { users: ["raj"] }],
  ["everyone", "documents: { pay.txt: { everyone: true } }", {}],
])("under a restricted folder, a manifest that gives %s", async (_name, inner, readers) => {
  const { documents, report } = await indexed({ ...PAY, [`hr/${MANIFEST}`]: HR_ONLY, [`hr/2026/${MANIFEST}`]: inner });
  expect(report.files[0].readers).toEqual(readers);
  expect(await canRead(documents)).toBe(inner.includes("everyone"));
  expect(await canRead(documents, hr)).toBe(!inner.includes("raj"));
});

test("an outer entry holds against an inner default, and --manifest inherits too", async () => {
  const { documents, path } = await indexed({
    ...PAY,
    [MANIFEST]: "documents: { hr/2026/pay.txt: { roles: [hr] } }",
    [`hr/${MANIFEST}`]: "defaults: { everyone: true }",
    "dates.yaml": "defaults: { effective: 2020-01-01 }",
  });
  await documents.remove(["pay"]);
  await documents.ingest([path("hr")], { manifest: path("dates.yaml") });
  expect(await documents.list()).toMatchObject([{ roles: ["hr"], effective: "2020-01-01" }]);
});

test("a manifest may end in .yml, and an editor's copy beside it is no matter", async () => {
  const { documents } = await indexed({
    ...PAY,
    "hr/factlatch.manifest.yml": HR_ONLY,
    "hr/factlatch.manifest.yml~": "defaults: { roles: [all] }",
    "hr/manifest.yaml": "kind: Deployment\nroles: [web]",
  });
  expect([await canRead(documents), await canRead(documents, hr)]).toEqual([false, true]);
});

test.each([
  "Factlatch.Manifest.yaml",
  "factlatch-manifest.yaml",
  "factlatch.manifest.yaml.txt",
  "factlatch.manifest (1).yaml",
  "factlatch.manifest.yaml.bak",
  ".factlatch.manifest.yaml",
  "factlatch.manifest",
  "factlach.manifest.yaml",
  "factlatch.manifset.yaml",
  "manifest.yaml",
])("%s stops the ingest", async (name) => {
  await expect(indexed({ ...PAY, [`hr/${name}`]: `# Pay\n${HR_ONLY}` })).rejects.toMatchObject({
    code: "INVALID_MANIFEST",
    message: expect.stringContaining(name),
  });
});

test("a lost manifest opens nothing, and a new restriction holds though the file is now damaged", async () => {
  const { documents, root, path } = await indexed({ ...PAY, [`hr/2026/${MANIFEST}`]: "defaults: { type: policy }" });
  renameSync(path("hr/2026/pay.txt"), path("pay.old"));
  writeFileSync(path("hr/2026/pay.txt"), Buffer.from([0xc3, 0x28, 0xff]));
  writeFileSync(path(`hr/${MANIFEST}`), HR_ONLY);
  expect((await documents.ingest([root])).files).toMatchObject([{ status: "failed" }]);
  expect([await canRead(documents), await canRead(documents, hr)]).toEqual([false, true]);

  renameSync(path("pay.old"), path("hr/2026/pay.txt"));
  rmSync(path(`hr/${MANIFEST}`));
  const { files } = await documents.ingest([root]);
  expect(files).toMatchObject([{ status: "updated", warnings: [expect.stringContaining("everyone: true")] }]);
  expect(await canRead(documents)).toBe(false);
});

test.skipIf(process.platform === "win32")("a link does not take a file out of its restriction", async () => {
  const { documents } = await indexed({ "note.txt": "Nothing." });
  const root = folder({ ...PAY, [`hr/${MANIFEST}`]: HR_ONLY, [`open/${MANIFEST}`]: "defaults: { type: policy }" });
  symlinkSync(join(root, "hr/2026/pay.txt"), join(root, "open/pay.txt"));
  await documents.ingest([join(root, "open")]);
  expect(await canRead(documents)).toBe(false);
  writeFileSync(join(root, "open", MANIFEST), "defaults: { roles: [staff] }");
  await expect(documents.ingest([join(root, "open")])).rejects.toThrow("other readers");
});

test("ingest says who can read what it added", () => {
  const cwd = folder({ ...PAY, [`hr/${MANIFEST}`]: HR_ONLY, "menu.txt": "Soup is served at noon." });
  const { stdout, stderr } = factlatch(["ingest", "."], { cwd });
  expect(stdout).toContain("1 document can be read by role hr.\n1 document can be read by everyone.");
  expect(stderr).toMatch(/pay\.txt: added .*read by role hr/);
});
