import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { latch } from "../../server/upstream.js";
import {
  askAboutPayment,
  askDocuments,
  eventually,
  FALSE_SENTENCE,
  press,
  site,
  textOf,
  textsOf,
  visit,
} from "./harness.js";

const FETCHING = { calls: [{ name: "overdue_accounts", input: {} }] };
const LATE = { text: "Tern Freight is 94 days late." };

async function ask(page: Page, question: string) {
  await page.getByLabel("Question").fill(question);
  await page.keyboard.press("Enter");
}

describe("ask", () => {
  test("it shows each step, and never the draft that was withheld", async () => {
    const { until, release } = latch();
    site.model.script(FETCHING, { text: FALSE_SENTENCE, until }, LATE);
    const page = await visit("/ask");
    await ask(page, "Who is late?");
    await textsOf(page.locator(".steps li")).toEqual([
      "Asking the model",
      "Reading overdue_accounts",
      "Asking the model",
    ]);
    release();
    await textOf(page.getByRole("status")).toMatch(/Passed\..*first draft was withheld/);
    await textOf(page.locator(".steps")).toMatch(/Checking the draft.*once more.*Recording/s);
    await textOf(page.locator(".steps .failed")).toMatch(/^Checking the draft\s+\(failed\)$/);
    expect(await page.content()).not.toContain(FALSE_SENTENCE);
  });

  test("a question that the documents do not cover is abstained from, in plain words", async () => {
    const page = await visit("/ask");
    await askDocuments(page, "Which volcano erupted in Iceland?");
    await textOf(page.locator("main")).toMatch(/Abstained\..*could not find that/s);
  });

  test("a follow-up has the history after a stop, a broken connection and a visit to another view", async () => {
    site.model.script(FETCHING, LATE);
    const page = await visit("/ask");
    await ask(page, "Who is latest of all?");
    await page.getByLabel("Follow up").check();

    site.model.script({ ...LATE, until: latch().until });
    await ask(page, "And who else?");
    await eventually(async () => site.model.requests.length).toBe(1);
    await press(page, "Stop");
    await textOf(page.locator(".steps .failed")).toContain("Asking the model");

    await page.evaluate(() => {
      const working = fetch;
      window.fetch = async () => {
        window.fetch = working;
        return new Response(new ReadableStream({ start: (stream) => stream.error(new TypeError("network error")) }));
      };
    });
    await ask(page, "And who else?");
    await textOf(page.getByRole("alert")).toContain("reply broke off");

    await page.getByRole("link", { name: "History" }).click();
    await page.getByRole("link", { name: "Ask", exact: true }).click();
    site.model.script(FETCHING, LATE);
    await ask(page, "How late was that?");
    await page.getByRole("link", { name: "Open the record" }).waitFor();
    expect(JSON.stringify(site.model.requests[0].body.messages)).toContain("Who is latest of all?");
  });

  test("a model that fails gets no tick", async () => {
    site.model.script({ raw: { status: 400, body: "No." } });
    const page = await visit("/ask");
    await ask(page, "Who is late?");
    await textOf(page.locator("main")).toContain("The turn ended early.");
    await textOf(page.locator(".steps li:has(.icon-close)")).toContain("Asking the model");
    await textsOf(page.locator(".steps li:has(.icon-check)")).toEqual(["Recording"]);
  });

  test("a call that is refused gets no tick, though the turn goes on", async () => {
    site.model.script({ calls: [{ name: "overdue_accounts", input: { over_days: "soon" } }] }, FETCHING, LATE);
    const page = await visit("/ask");
    await ask(page, "Who is late?");
    await textOf(page.getByRole("status")).toContain("Passed.");
    await textOf(page.locator(".steps .failed")).toMatch(/^Reading overdue_accounts.*Refused the call to/s);
  });

  test("a reviewer can tell a first draft from its rescue", async () => {
    site.model.script(FETCHING, { text: FALSE_SENTENCE }, { text: "Kelby Foods is 22 days late." });
    await site.send("/v1/ask", { id: "twice", question: "Who is late?" });
    const page = await visit("/answers/twice");
    await textsOf(page.locator(".prose:has(.draft-name)")).toEqual([
      expect.stringMatching(/^First draft.*Osprey/s),
      expect.stringMatching(/^Second draft \(the rescue\).*Kelby/s),
    ]);
  });

  test("an answer as of an earlier day says so, and one for today does not", async () => {
    const page = await visit("/ask");
    await askAboutPayment(page);
    await page.locator(".cited").waitFor();
    await textOf(page.locator("main")).not.toContain("As of");
    await page.getByLabel("In force on").fill("2026-01-15");
    await askAboutPayment(page);
    await textOf(page.locator("main")).toContain("As of 2026-01-15.");
    await page.getByRole("link", { name: "Open the record" }).click();
    await textOf(page.locator("main")).toMatch(/Replay.*As of 2026-01-15\./s);
  });
});
