import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ACCOUNTS, TRACED } from "../site.js";
import {
  callerKey,
  downloaded,
  eventually,
  FALSE_SENTENCE,
  FORMULA,
  press,
  record,
  requestIds,
  site,
  textOf,
  textsOf,
  visit,
} from "./harness.js";

const ADVISED = "Unfortunately, Kelby has 77 vans.";
const SMALL = { evidence: [ACCOUNTS], draft: "Tern Freight is 94 days late." };

describe("history and trends", () => {
  test("it pages, and searches by id, principal, date, outcome and class", async () => {
    const page = await visit("/history");
    const found = requestIds(page);
    await press(page, "Next page");
    await textsOf(found.last()).toEqual(["oldest"]);
    await press(page, "Previous page");
    await textOf(page.locator(".pager")).toContain("Page 1 · 50 answers");

    const searches: [string, string, unknown][] = [
      ["Request or receipt id", " oldest ", ["oldest"]],
      ["Principal", "ana", ["withheld"]],
      ["Class", "misattributed-value", expect.arrayContaining(["withheld", "partial"])],
      ["Source", "accounts", ["long"]],
      ["To", "2020-01-01", []],
      ["From", "2999-01-01", []],
    ];
    for (const [label, value, expected] of searches) {
      await page.getByLabel(label, { exact: true }).fill(value);
      await press(page, "Search");
      await eventually(() => found.count()).toBeLessThan(10);
      await page.locator(".answers, .empty").waitFor();
      await textsOf(found).toEqual(expected);
      await page.getByRole("link", { name: "Clear" }).click();
      await eventually(() => found.count()).toBe(50);
    }
    await page.getByLabel("Outcome").selectOption("partial");
    await textsOf(found).toEqual(["partial"]);
  });

  test("its CSV holds every match, and no formula", async () => {
    const csv = readFileSync(await downloaded(await visit("/history?outcome=pass"), "Export CSV"), "utf8");
    expect(csv).toContain(",oldest,");
    expect(csv).toContain(`,'${FORMULA},`);
    expect(csv).not.toContain(",withheld,");
  });

  test("trends show the server's own counts, by source and day, and lead to the answers", async () => {
    const { total, days } = (await site.send("/v1/trends")).json;
    const page = await visit("/trends");
    const rates = ["pass", "rescued", "partial", "withheld"].map((name) => (100 * total[name]) / total.answers);
    await textsOf(page.locator(".rate > p strong")).toEqual(rates.map((rate) => `${rate.toFixed(1)}%`));
    expect(await page.locator(".rate.pass .bar").count()).toBe(days.length);
    await textOf(page.locator("tbody th")).toContain("overdue_accounts");
    await press(page, "By day");
    await textOf(page.locator("tbody th")).toContain(days[0].day);
    expect(readFileSync(await downloaded(page, "Export CSV"), "utf8")).toContain("source,overdue_accounts,,");
    await page.locator(".rate.partial").getByRole("link", { name: "misattributed-value" }).click();
    await textsOf(requestIds(page)).toEqual(["partial"]);
  });

  test("trends name the source and the cause that withhold most, and each count lists that many answers", async () => {
    const fleet = {
      kind: "table",
      id: "fleet",
      template: "fleet_sizes",
      columns: ["name", "vans"],
      rows: [["Kelby", 30]],
    };
    for (let at = 0; at < 9; at++) {
      const { json } = await site.send("/v1/check", { evidence: [fleet], draft: ADVISED });
      expect(json.findings).toContainEqual(expect.objectContaining({ class: "vocab-extended", enforced: false }));
    }
    site.model.script(
      { calls: [{ name: "overdue_accounts", input: {} }] },
      { text: FALSE_SENTENCE },
      { text: SMALL.draft },
    );
    expect((await site.send("/v1/ask", { question: "Who is late?" })).json.provenance.rescued).toBe(true);
    const page = await visit("/trends");
    await textOf(page.locator(".rate.withheld li").first()).toMatch(/^unsupported-value/);
    await textOf(page.locator(".rate.withheld")).not.toContain("vocab-extended");
    await textOf(page.locator("tbody tr").first()).toMatch(/^fleet_sizes.*\b9\s*100\.0%.*unsupported-value/s);
    await press(page, "Answers");
    await textsOf(page.locator("tbody th").first()).toEqual(["overdue_accounts"]);

    const links = await page
      .locator(".rate:not(.pass) li:has(a), tbody tr:nth-child(-n + 3) .share:not(.pass):has(a)")
      .evaluateAll((all) =>
        all.map((one) => [
          one.querySelector("a").href,
          Number((one.querySelector(".count") ?? one.lastChild).textContent),
        ]),
      );
    expect(links.map(([href]) => href).join()).toMatch(/class=[\w-]+&rescued=true.*source=fleet_sizes/);
    for (const [href, count] of links) {
      await page.goto(href);
      await eventually(async () => [href, await page.locator("td.request").count()]).toEqual([href, count]);
      await page.goBack();
      await textsOf(page.locator("tbody th").first()).toEqual(["overdue_accounts"]);
    }
  });

  test("the same search again finds a new answer, and an export takes the filter that is typed", async () => {
    const page = await visit("/history");
    await page.getByLabel("Request or receipt id").fill("awaited");
    await press(page, "Search");
    await textOf(page.locator("main")).toContain("No answer matches");
    await record("awaited", SMALL, "pass");
    await press(page, "Search");
    await textsOf(requestIds(page)).toEqual(["awaited"]);

    await page.getByLabel("Request or receipt id").fill("oldest");
    const csv = readFileSync(await downloaded(page, "Export CSV"), "utf8");
    expect(csv.trim().split("\n").slice(1)).toEqual([expect.stringContaining(",oldest,")]);
    await textsOf(requestIds(page)).toEqual(["oldest"]);
  });

  test("a row shows its question, and Back returns to the row, whatever has been recorded since", async () => {
    await textsOf((await visit("/history", { key: callerKey })).locator("td.request a")).toEqual([TRACED.question]);

    const page = await visit("/history");
    const link = page.locator("td.request a").nth(45);
    await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const [href, { y }] = [await link.getAttribute("href"), await link.boundingBox()];
    await link.click();
    await page.getByRole("button", { name: "Replay" }).waitFor();
    await Promise.all(Array.from({ length: 10 }, (_, at) => record(`since-${at}`, SMALL, "pass")));
    await page.goBack();
    const focused = page.locator("a:focus");
    expect(await focused.getAttribute("href")).toBe(href);
    expect(Math.abs((await focused.boundingBox()).y - y)).toBeLessThan(2);
    await press(page, "Search");
    await textOf(requestIds(page).first()).toContain("since-");
  });
});
