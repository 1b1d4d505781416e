import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { PAYMENTS, payment } from "../../server/payments.js";
import { KEY, serve } from "../../server/serve.js";
import { ACCOUNTS } from "../site.js";
import { downloaded, FALSE_SENTENCE, faultsOf, isInWindow, MARKUP, press, textOf, textsOf, visit } from "./harness.js";

const TRUE_SENTENCE = "Tern Freight is 94 days late.";

/** A server of its own in shadow mode, which has observed these drafts, oldest first. */
async function observing(view: string, drafts: readonly string[], evidence: object = ACCOUNTS) {
  const server = await serve({ args: ["--shadow"], config: { profiles: { live: { shadow: false } } } });
  onTestFinished(server.stop);
  for (const [at, draft] of drafts.entries())
    await server.send("/v1/check", { id: `r${at}`, question: MARKUP, evidence: [evidence], draft });
  const page = await visit("/", { key: "", elsewhere: server.url });
  await page.goto(`${server.url}/#key=${KEY}`);
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  await page.goto(`${server.url}/#${view}`);
  return { server, page };
}

describe("review", () => {
  test("the sentence, the reason and the row are on the first screen, and keys label, skip and go back", async () => {
    const filler = Array.from({ length: 60 }, (_, at) => [`Depot ${at}`, `B-${at}`, "1.00", 1]);
    const long = { ...ACCOUNTS, rows: [...filler, ...ACCOUNTS.rows] };
    const late = `${`${TRUE_SENTENCE}\n\n`.repeat(30)}${FALSE_SENTENCE}`;
    const { server, page } = await observing("/review", [TRUE_SENTENCE, "Kelby Foods is 75 days late.", late], long);
    const stopped = page.locator(".card", { hasText: "What the gate stops at" });
    await textsOf(stopped.locator(".sentence > p")).toEqual([FALSE_SENTENCE]);
    await isInWindow(stopped.locator(".sentence > p"));
    await isInWindow(stopped.locator(".reasons li").first());
    await isInWindow(page.locator(".evidence td", { hasText: /^67$/ }));
    await textOf(page.locator(".queue-bar")).toContain("Enforcement would have withheld it.");
    expect(await faultsOf(page)).toEqual([]);

    const draft = page.locator(".card", { hasText: "The whole draft" });
    await page.keyboard.press("w");
    await textOf(draft).toContain("Kelby Foods");
    await page.keyboard.press("n");
    await textOf(draft).toContain(TRUE_SENTENCE);
    await page.keyboard.press("w");
    await textOf(page.locator("main")).toContain("The end of the queue");
    await page.keyboard.press("b");
    await textOf(page.locator(".queue-bar")).toContain("Labelled wrong.");
    await textOf(draft).toContain(TRUE_SENTENCE);
    await page.keyboard.press("r");
    await textOf(page.locator("main")).toContain("The end of the queue");

    const cases = readFileSync(await downloaded(page, "Export cases"), "utf8")
      .trim()
      .split("\n");
    expect(cases.map((line) => JSON.parse(line))).toMatchObject([
      { draft: late, label: { expect: "withhold" } },
      { draft: TRUE_SENTENCE, label: { expect: "pass" } },
    ]);
    expect((await server.send("/v1/review/queue")).json.answers).toMatchObject([{ requestId: "r1" }]);
  });

  test("readiness gives each profile's and tool's figures, and leads to its queue", async () => {
    const { page } = await observing("/readiness", [TRUE_SENTENCE, FALSE_SENTENCE]);
    await textsOf(page.locator("h2")).toEqual(["Profile default", "Profile live"]);
    await textOf(page.getByRole("row", { name: /overdue_accounts/ })).toMatch(/overdue_accounts\s+2\s+1 50\.0%/);
    expect(await faultsOf(page)).toEqual([]);
    await page.getByRole("link", { name: "overdue_accounts" }).click();
    await textOf(page.locator("main")).toContain(FALSE_SENTENCE);
  });

  test("a proposed entry shows the verdicts that it would change, and only the accepted ones are downloaded", async () => {
    const { server, page } = await observing("/readiness", []);
    for (const request of [...PAYMENTS, payment("Osprey", 100, 7, "commission"), payment("Tern", 300, 9, "commission")])
      await server.send("/v1/check", request);
    await press(page, "Glossary");
    const markup = page.getByRole("row", { name: /markup/ });
    await markup.getByText("3 verdicts").click();
    await textOf(markup).toContain(`Would be let through: ${PAYMENTS[0].draft}`);
    await markup.getByRole("checkbox").check();
    await textsOf(page.locator("h2")).toEqual(["1 of 2 accepted"]);
    expect(await faultsOf(page)).toEqual([]);
    const file = readFileSync(await downloaded(page, "Download the accepted"), "utf8");
    expect(parse(file)).toEqual({ tools: { get_payment: { fields: { fx_adj_cents: { names: ["markup"] } } } } });
  });

  test("no view calls an observed answer verified, though enforcement would have let it through", async () => {
    const { server, page } = await observing("/answers/r0", [TRUE_SENTENCE]);
    const main = page.locator("main");
    await textOf(main).toMatch(/Observed\. The reader got this reply unchecked.*The whole draft/s);
    expect(await main.innerText()).not.toMatch(/passed|verified|was traced/i);
    expect(await page.locator(".fact, .good").count()).toBe(0);
    await page.goto(`${server.url}/#/trends`);
    await textOf(main).toMatch(/0 shown whole.*1 shown unchecked/s);
    await page.goto(`${server.url}/#/history`);
    await textsOf(page.locator("tbody .badge")).toEqual(["Observed"]);
  });
});
