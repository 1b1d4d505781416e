import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { EVIDENCE, KEY, serve } from "../../server/serve.js";
import { modelServer, says } from "../../turn/support.js";
import { TRACED } from "../site.js";
import {
  callerKey,
  downloaded,
  FALSE_SENTENCE,
  fact,
  isInWindow,
  MARKUP,
  newKey,
  press,
  record,
  site,
  textOf,
  textsOf,
  visit,
} from "./harness.js";

describe("the answer view", () => {
  test("each sentence has its source beside it, and hover or focus lights the cell or span", async () => {
    const page = await visit("/answers/traced");
    const lit = page.locator(".evidence .lit");
    await textsOf(page.locator(".sentence .cited")).toEqual([
      expect.stringMatching(/row 1.*Tern Freight.*18940\.25.*94/s),
      expect.stringMatching(/row 2.*Kelby Foods.*12500\.50.*75/s),
      expect.stringMatching(/Amendment 2.*after 60 days of non-payment/s),
    ]);
    await fact(page, "12,500.50").hover();
    await textsOf(lit).toEqual(["12500.50"]);
    await page.locator("h1").hover();
    await textsOf(lit).toEqual([]);

    await page
      .getByRole("button", { name: /^Download/ })
      .last()
      .focus();
    await page.keyboard.press("Tab");
    await textsOf(lit).toEqual(["Tern Freight"]);
    await fact(page, "60").focus();
    await textOf(page.locator(".passage .lit")).toContain("60");
    await textOf(page.locator(".source", { hasText: "90 days" })).toMatch(/Superseded.*superseded by Amendment 2/s);
  });

  test("a vouched answer names its judge, and marks the words that rest on it", async () => {
    const { url } = await modelServer(says('{"unsupported":[],"places":[{"point":1,"at":["r1"]}]}'));
    const server = await serve({ config: { judge: { name: "solon", url, vouch: true } } });
    onTestFinished(server.stop);
    await server.send("/v1/check", { id: "v", evidence: EVIDENCE, draft: "Kelby is juggling 2 late shipments." });
    const page = await visit("/", { key: "", elsewhere: server.url });
    await page.goto(`${server.url}/#key=${KEY}`);
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    await page.goto(`${server.url}/#/answers/v`);
    await textsOf(page.locator(".judged")).toEqual(["juggling"]);
    await textOf(page.locator("main")).toMatch(/Vouched\..*on the word of the judge solon/s);
  });

  test("it replays, and its receipt verifies offline", async () => {
    const page = await visit("/answers/traced");
    await textOf(page.locator(".details")).toContain("Sent by the caller");
    await press(page, "Replay");
    await textOf(page.getByRole("status")).toContain("Replay agrees.");
    expect(site.cli("audit", "verify", await downloaded(page, "Download receipt"))).not.toBe("");
  });

  test("its report reads and verifies offline, and shows a template's SQL to a reviewer but not a caller", async () => {
    const key = newKey("bo");
    const { receipt } = (await site.send("/v1/read", { template: "overdue_accounts" }, { key })).json;
    const report = await downloaded(await visit(`/answers/${receipt.id}`), "Download report");
    expect(readFileSync(report, "utf8")).toMatch(/Tern Freight.*SELECT/is);
    expect(site.cli("audit", "verify", report)).not.toBe("");
    const own = await site.send(`/v1/receipts/${receipt.id}/report`, undefined, { key });
    expect(own.text).toContain("Tern Freight");
    expect(own.text).not.toContain("SELECT");
    expect((await site.send("/v1/receipts/traced/report", undefined, { key })).status).toBe(404);
  });

  test("a withheld answer says so and shows the fallback, and only a reviewer sees the draft", async () => {
    const caller = await visit("/answers/withheld", { key: callerKey });
    await textOf(caller.locator("main")).toMatch(
      /Withheld\..*belongs to something else.*Fallback.*not enough evidence/s,
    );
    expect(await caller.content()).not.toContain(FALSE_SENTENCE);

    const reviewer = await visit("/log");
    await textsOf(reviewer.locator(".request-id")).toEqual(["withheld", "partial"]);
    await reviewer.locator("td.request a").last().click();
    await textOf(reviewer.getByRole("status")).toMatch(/Partial\..*dropped/);
    await textOf(reviewer.locator(".card", { hasText: "for reviewers only" })).toContain(FALSE_SENTENCE);
    await textOf(reviewer.locator(".card", { hasText: "What remains" })).not.toContain("Osprey");
  });

  test("a table of 5,000 rows opens on the rows used, and turns to the one that is lit", async () => {
    const page = await visit("/answers/long");
    const numbers = page.locator(".evidence tbody th");
    await textsOf(numbers).toEqual(["5000"]);
    await press(page, "All");
    await textOf(page.locator(".pager")).toContain("1–50 of 5,000");
    await page.getByPlaceholder("Find a row").fill("a-12345");
    await textsOf(numbers).toEqual(["2346"]);
    await fact(page, "41").hover();
    await textsOf(numbers).toEqual(["5000", "2346"]);
    await isInWindow(page.locator("td.lit"));
  });

  test("markup in evidence, a question or a draft stays text, and an erased answer says so", async () => {
    const evidence = [
      { kind: "table", id: MARKUP, columns: [MARKUP], rows: [[MARKUP], "not a row"] },
      { kind: "text", id: "note", title: MARKUP, text: MARKUP, location: { page: 1, boxes: [null] } },
      { kind: "json", id: "tool", value: { [MARKUP]: MARKUP } },
      null,
    ];
    await record("markup", { question: MARKUP, evidence, draft: MARKUP }, "withheld");
    const page = await visit("/answers/markup");
    await textsOf(page.locator("h1, .source h3")).toEqual([MARKUP, MARKUP, MARKUP, "tool"]);
    await page.getByText("The whole draft").click();
    await textsOf(page.locator("pre")).toEqual([MARKUP]);
    expect(await page.locator("main :is(img, a, script)").count()).toBe(0);

    await site.send("/v1/answers/markup", undefined, { method: "DELETE" });
    await page.reload();
    await textOf(page.locator(".empty")).toContain("Erased");
  });

  test("a fact in row 200 is brought into a small window, with its row's name, and a search is kept", async () => {
    const padding = Array.from({ length: 12 }, (_, at) => `remark_number_${at}`);
    const rows = Array.from({ length: 200 }, (_, at) => [`A-${10_001 + at}`, ...padding, `${28_113 + at}.75`]);
    const evidence = [{ kind: "table", id: "wide", columns: ["account_id", ...padding, "balance"], rows }];
    await record("wide", { evidence, draft: "Account A-10200 has a balance of 28,312.75." }, "pass");
    const page = await visit("/answers/wide", { viewport: { width: 1366, height: 657 } });
    await press(page, "All");
    await fact(page, "28,312.75").hover();
    await textsOf(page.locator("td.lit")).toEqual(["28312.75"]);
    await isInWindow(page.locator("td.lit"));
    await isInWindow(page.getByRole("cell", { name: "A-10200" }));
    await isInWindow(page.getByRole("columnheader", { name: "balance" }));
    expect(await page.evaluate(() => scrollY)).toBe(0);

    const [search, numbers] = [page.getByPlaceholder("Find a row"), page.locator(".evidence tbody th")];
    await page.locator("h1").hover();
    await search.fill("28,312.75");
    await textsOf(numbers).toEqual(["200"]);
    await search.fill("A-10007");
    await fact(page, "28,312.75").hover();
    await textsOf(numbers).toEqual(["200", "7"]);
    expect(await search.inputValue()).toBe("A-10007");
  });

  test("of two sources with one id, the one that holds the fact is lit", async () => {
    const table = (row: unknown[]) => ({ kind: "table", id: "fleet", columns: ["name", "vans"], rows: [row] });
    await record(
      "twins",
      { evidence: [table(["Tern", 12]), table(["Kelby", 30])], draft: "Kelby has 30 vans." },
      "pass",
    );
    const page = await visit("/answers/twins");
    await fact(page, "30").hover();
    await textOf(page.locator(".evidence tr:has(.lit)")).toMatch(/Kelby\s+30/);
  });

  test("an id with a stray % is looked up as it was typed", async () => {
    await record("100%", TRACED, "pass");
    await textsOf((await visit("/answers/100%")).locator("h1")).toEqual([TRACED.question]);
  });
});
