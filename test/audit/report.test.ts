import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { renderReport } from "../../src/audit/index.js";
import { factlatch, folder } from "../cli/run.js";
import { call, deploy, SETTINGS, scripted, TRUE_DRAFT } from "../turn/support.js";

const { sql } = SETTINGS.templates.carriers;
const tagged = (page: string, name: string) => DomUtils.getElementsByTagName(name, parseDocument(page));
const textsOf = (page: string, name: string) => tagged(page, name).map((element) => DomUtils.textContent(element));

async function asked() {
  const deployment = await deploy();
  const model = scripted(call("carriers"), TRUE_DRAFT);
  const { receipt } = await deployment.ask("Is Kelby late?", { model, principal: { id: "zoë" } });
  return { deployment, id: receipt.id, bundle: await deployment.audit.receipt(receipt.id) };
}

function verify(page: string | Buffer, ...more: string[]) {
  return factlatch(["audit", "verify", "report.html", ...more], { cwd: folder({ "report.html": page }) });
}

test("a receipt names the model and commits to the SQL that ran, but not to a caller's word for it", async () => {
  const { deployment, bundle } = await asked();
  const queries = [{ template: "carriers", sha256: hash("sha256", sql) }];
  expect(bundle.record.verdict.provenance).toMatchObject({ model: "scripted", queries });
  const request = { evidence: bundle.disclosed.evidence.value, draft: TRUE_DRAFT };
  const { provenance } = await deployment.check(request, { model: "theirs" });
  expect([provenance.model, provenance.queries]).toEqual(["theirs", undefined]);
});

test("a report puts each fact beside its source, and says what judged it", async () => {
  const { bundle } = await asked();
  const page = renderReport(bundle, [sql, "SELECT secret FROM elsewhere"]);
  expect(textsOf(page, "tr")).toContainEqual(
    expect.stringMatching(/Kelby has 2 late shipments\.2carriersrow 1 \(Kelby.*column late_shipments/),
  );
  expect(textsOf(page, "dd")).toEqual(
    expect.arrayContaining(["zoë", "scripted", bundle.policy.engine, bundle.record.hash]),
  );
  expect(textsOf(page, "pre")).toContain(sql);
  expect(page).not.toContain("elsewhere");
});

test("a passage's fact is marked in its sentence, with its page", async () => {
  const deployment = await deploy();
  const text = "Backups are daily. Audit logs are kept for 300 days. Nothing else is kept.";
  const evidence = [{ kind: "text", id: "policy_3", title: "Retention", text, location: { page: 7 } }];
  const { id } = await deployment.check({ evidence, draft: "Audit logs are kept for 300 days." });
  const cells = textsOf(renderReport(await deployment.audit.receipt(id)), "td");
  expect(cells.slice(2, 4)).toEqual(["Audit logs are kept for 300 days.", "Retention [policy_3]page 7"]);
});

test("users' text stays text, and malformed evidence does not stop a report", async () => {
  const deployment = await deploy();
  const bad = '</script><img src=x onerror="alert(1)">\u202e\n\n  é';
  const evidence = [
    { kind: "table", id: bad, title: { bad }, columns: [bad], rows: [[bad], 7], args: { bad } },
    { kind: "json", id: "j", value: { [bad]: bad } },
    null,
  ];
  const { receipt } = await deployment.check(
    { id: bad, question: bad, evidence, draft: "Kelby has 9 vans." },
    { model: bad },
  );
  const page = renderReport(await deployment.audit.receipt(receipt.id));
  expect([tagged(page, "img").length, tagged(page, "script").length]).toEqual([0, 1]);
  expect(textsOf(page, "blockquote")[0]).toBe(bad.replace("\u202e", "\\u202e"));
  expect(verify(page).status).toBe(0);
});

test("a report verifies and replays as it was saved, and not once its page or receipt is edited", async () => {
  const { deployment, id } = await asked();
  const { folder: cwd } = deployment.config;
  writeFileSync(join(cwd, "factlatch.yaml"), JSON.stringify(SETTINGS));
  const page = factlatch(["receipt", id, "--html"], { cwd }).stdout;
  expect(textsOf(page, "pre")).toContain(sql);
  const fromPowerShell = Buffer.from(`\ufeff${page.replaceAll("\n", "\r\n")}`, "utf16le");
  for (const saved of [page, fromPowerShell]) {
    expect(verify(saved, "--replay")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/page says.*is the same/s),
    });
  }
  const edited = page.replace("Kelby has 2", "Kelby has 3");
  expect(verify(edited)).toMatchObject({ status: 1, stdout: expect.stringContaining("page has been edited") });
  expect(verify(edited, "--html").stdout).toBe(page);
  expect(verify(page.replaceAll("Kelby has 2", "Kelby has 3")).stdout).toContain("is not what was recorded");
  expect(verify(edited.replace(/"release":"[^"]+"/, '"release":"0.0.1"')).stdout).toContain("NOT CHECKED");
  expect(verify("<!doctype html><p>Passed</p>").status).toBe(1);
});

test("an erased answer's report says so", async () => {
  const { deployment, id } = await asked();
  await deployment.audit.erase(id, "officer");
  const page = renderReport(await deployment.audit.receipt(id));
  expect(page).toContain("Erased, or left out");
  expect(page).not.toContain("Kelby");
});

test.each([1, 5])("another deployment's checkpoint, %i answers on, is said to be that", async (count) => {
  const [{ deployment: ours, bundle }, theirs] = [await asked(), await deploy()];
  for (let at = 0; at < count; at++) await theirs.check({ evidence: [], draft: "Hello." });
  const problemWith = async (checkpoint) => (await ours.audit.verify({ checkpoint })).problem;
  expect(await problemWith(await theirs.audit.checkpoint())).toMatch(/^This checkpoint is another chain's/);
  expect(await problemWith(bundle)).toMatch(/^That is a receipt, not a checkpoint/);
});
