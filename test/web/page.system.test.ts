import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import Database from "better-sqlite3";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { KEY, serve } from "../server/serve.js";
import { latch } from "../server/upstream.js";
import { launchChromium } from "./browser.mjs";
import { ACCOUNTS, openSite, PAYMENT_AT, PAYMENT_CLAUSE, TRACED } from "./site.js";

const PATIENCE_MS = 60_000;
const FALSE_SENTENCE = "Osprey Marine is 48 days late.";
const MARKUP = "<img src=x onerror=alert(1)> [link](javascript:alert(1)) ![i](/pixel.png)";
const FORMULA = "=HYPERLINK(A1)";

let site: Awaited<ReturnType<typeof openSite>>;
let browser: Browser;
let callerKey: string;

async function record(id: string, request: object, outcome: string, key = KEY) {
  const { json } = await site.send("/v1/check", { id, ...request }, { key });
  expect(json.outcome, id).toBe(outcome);
}

beforeAll(async () => {
  [site, browser] = await Promise.all([openSite(), launchChromium()]);
  callerKey = /fl_\S+/.exec(site.cli("keys", "create", "ana"))?.[0] ?? "";
  const small = { evidence: [ACCOUNTS], draft: "Tern Freight is 94 days late." };
  await record("oldest", small, "pass");
  await Promise.all(Array.from({ length: 50 }, (_, at) => record(`filler-${at}`, small, "pass")));
  await record("traced", TRACED, "pass");
  await record("partial", { ...TRACED, draft: `${TRACED.draft} ${FALSE_SENTENCE}` }, "partial");
  await record("withheld", { ...TRACED, draft: FALSE_SENTENCE }, "withheld", callerKey);
  await record(FORMULA, small, "pass");
  const rows = Array.from({ length: 5000 }, (_, at) => [`A-${10_000 + at}`, 2 + (at % 40)]);
  const evidence = [{ kind: "table", id: "accounts", columns: ["account_id", "open_orders"], rows }];
  await record("long", { evidence, draft: "Account A-14999 has 41 open orders." }, "pass");
});

afterAll(() => Promise.all([browser?.close(), site?.stop()]));

/** Whatever a test does, the page must raise no error, break no policy and ask nothing of any other server. */
async function visit(route: string, { key = KEY, ...options }: BrowserContextOptions & { key?: string } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const [faults, requests]: string[][] = [[], []];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("dialog", (dialog) => faults.push(dialog.message()));
  context.on(
    "console",
    (message) => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  context.on("request", (request) => requests.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect([...faults, ...requests.filter((url) => !url.startsWith(`${site.url}/`))]).toEqual([]);
  });
  const page = await context.newPage();
  if (key) await context.addInitScript((saved) => sessionStorage.setItem("factlatch.key", saved), key);
  await page.goto(`${site.url}/#${route}`);
  return Object.assign(page, { asked: requests });
}

const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });
const textsOf = (locator: Locator) => eventually(() => locator.allInnerTexts());
const textOf = (locator: Locator) => eventually(async () => (await locator.allInnerTexts()).join("\n"));
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
const fact = (page: Page, text: string) => page.locator(".fact", { hasText: text }).first();

async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return download.path();
}

async function askDocuments(page: Page, question: string) {
  await page.getByLabel("Answer from").selectOption("documents");
  await page.getByLabel("Question").fill(question);
  await press(page, "Ask");
}

async function askAboutPayment(page: Page) {
  const query = "When must the Customer pay each invoice?";
  const { evidence } = (await site.send("/v1/search", { query })).json;
  const source = evidence.find(({ text }) => text.includes(PAYMENT_CLAUSE)).id;
  site.model.script({
    text: JSON.stringify({ assertions: [{ source, quote: PAYMENT_CLAUSE, claim: PAYMENT_CLAUSE }] }),
  });
  await askDocuments(page, query);
}

describe("signing in", () => {
  test("the printed link signs in and leaves the address, a new tab follows, and signing out ends both", async () => {
    const page = await visit(`key=${KEY}`, { key: "" });
    await textsOf(page.locator("h1")).toEqual(["History"]);
    expect(page.url()).not.toContain(KEY);
    const tab = await page.context().newPage();
    await tab.goto(`${site.url}/#/audit`);
    await textsOf(tab.locator("h1")).toEqual(["Audit"]);
    await press(page, "Sign out");
    await textsOf(tab.locator("h1")).toEqual(["Sign in"]);
  });

  test("a stale link and a wrong key say so, and a caller sees only its own answers", async () => {
    const page = await visit("key=stale", { key: "" });
    await textOf(page.getByRole("alert")).toContain("no longer works");
    await page.getByLabel("Key").fill("wrong");
    await press(page, "Sign in");
    await textOf(page.getByRole("alert")).toContain("unknown, expired or revoked");
    await page.getByLabel("Key").fill(` ${callerKey} `);
    await page.keyboard.press("Enter");
    await textsOf(page.locator("td.request")).toEqual(["withheld"]);
    await textsOf(page.locator("nav a")).toEqual(["History", "Ask", "Playground"]);
    await page.goto(`${site.url}/#/answers/traced`);
    await textOf(page.getByRole("alert")).toContain("No answer has that");
  });
});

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

    await page.getByRole("button", { name: "Download receipt" }).focus();
    await page.keyboard.press("Tab");
    await textsOf(lit).toEqual(["Tern Freight"]);
    await fact(page, "60").focus();
    await textOf(page.locator(".passage .lit")).toContain("60");
    await textOf(page.locator(".source", { hasText: "90 days" })).toMatch(/Superseded.*superseded by Amendment 2/s);
  });

  test("it replays, and its receipt verifies offline", async () => {
    const page = await visit("/answers/traced");
    await textOf(page.locator(".details")).toContain("Sent by the caller");
    await press(page, "Replay");
    await textOf(page.getByRole("status")).toContain("Replay agrees.");
    expect(site.cli("audit", "verify", await downloaded(page, "Download receipt"))).not.toBe("");
  });

  test("a withheld answer says so and shows the fallback, and only a reviewer sees the draft", async () => {
    const caller = await visit("/answers/withheld", { key: callerKey });
    await textOf(caller.locator("main")).toMatch(
      /Withheld\..*belongs to something else.*Fallback.*could not be verified/s,
    );
    expect(await caller.content()).not.toContain(FALSE_SENTENCE);

    const reviewer = await visit("/review");
    await textsOf(reviewer.locator("td.request")).toEqual(["withheld", "partial"]);
    await reviewer.getByRole("link", { name: "partial" }).click();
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
    await textsOf(page.locator("tr:has(.lit) th")).toEqual(["5000"]);
    const inView = (cell: Element) => cell.getBoundingClientRect().bottom <= innerHeight;
    await eventually(() => page.locator("td.lit").evaluate(inView)).toBe(true);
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
});

describe("ask", () => {
  test("it shows each step, and never the draft that was withheld", async () => {
    const { until, release } = latch();
    const fetching = { calls: [{ name: "overdue_accounts", input: {} }] };
    site.model.script(fetching, { text: FALSE_SENTENCE, until }, { text: "Tern Freight is 94 days late." });
    const page = await visit("/ask");
    await page.getByLabel("Question").fill("Who is late?");
    await page.keyboard.press("Enter");
    await textsOf(page.locator(".steps li")).toEqual([
      "Asking the model",
      "Reading overdue_accounts",
      "Asking the model",
    ]);
    release();
    await textOf(page.getByRole("status")).toMatch(/Passed\..*first draft was withheld/);
    await textOf(page.locator(".steps")).toMatch(/Checking the draft.*once more.*Recording/s);
    expect(await page.content()).not.toContain(FALSE_SENTENCE);
  });

  test("a PDF quote opens its page, with the box on the printed words", async () => {
    const page = await visit("/ask");
    await askAboutPayment(page);
    await page.locator(".cited").getByRole("button", { name: "Open page 2" }).click();
    await page.locator("canvas").waitFor();
    const { x, y, ink } = await page.locator(".sheet").evaluate((sheet) => {
      const canvas = sheet.querySelector("canvas");
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = sheet.querySelector<HTMLElement>(".box");
      const area = [offsetLeft, offsetTop, offsetWidth, offsetHeight].map(
        (side) => (side * canvas.width) / sheet.clientWidth,
      );
      const { data } = canvas.getContext("2d").getImageData(...area);
      const points = 612 / sheet.clientWidth;
      return {
        x: offsetLeft * points,
        y: (offsetTop + offsetHeight) * points,
        ink: data.filter((value) => value < 100).length,
      };
    });
    expect(Math.abs(x - PAYMENT_AT.x)).toBeLessThan(2);
    expect(Math.abs(y - PAYMENT_AT.y)).toBeLessThan(5);
    expect(ink).toBeGreaterThan(100);
    await page.keyboard.press("Escape");
    await textsOf(page.locator(":focus")).toEqual(["Open page 2"]);
  });

  test("a question that the documents do not cover is abstained from, in plain words", async () => {
    const page = await visit("/ask");
    await askDocuments(page, "Which volcano erupted in Iceland?");
    await textOf(page.locator("main")).toMatch(/Abstained\..*could not find that/s);
  });
});

describe("the playground", () => {
  test("it opens on an example, judges as you type, and sends nothing", async () => {
    const page = await visit("/playground", { key: "" });
    await textOf(page.getByRole("status")).toContain("Withheld.");
    await textOf(page.locator(".refused")).toContain("4");
    await textOf(page.locator(".reasons")).toContain("misattributed-value");
    await page.context().setOffline(true);

    await page.getByLabel("Content of accounts").fill("carrier\tlate shipments\nKelby\t2\nTern\t25");
    await page.getByLabel("What the model wrote").fill("");
    await page.keyboard.type("Tern has 25 late shipments.");
    await textOf(page.getByRole("status")).toContain("Passed.");
    await page.getByLabel("Citations").selectOption("required");
    await textOf(page.locator(".reasons")).toContain("missing-citation");
    expect(page.asked.filter((url) => url.includes("/v1/"))).toEqual([]);
  });

  test("dropped files become evidence, and a bad one says why", async () => {
    const page = await visit("/playground");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["\ufeffcarrier;late shipments\r\nKelby;2\r\n"], "carriers.csv"));
      transfer.items.add(new File(["Caf", new Uint8Array([0xe9]), " opens daily."], "note.txt"));
      transfer.items.add(new File(['{"a": '], "broken.json"));
      return transfer;
    });
    await page.getByLabel("Content of accounts").dispatchEvent("drop", { dataTransfer });
    await textsOf(page.locator(".source h3")).toEqual(["carriers"]);
    await page.getByLabel("Encoding of note.txt").selectOption("windows-1252");
    await textsOf(page.locator(".passage")).toEqual(["Café opens daily."]);
    await textOf(page.getByRole("alert")).toMatch(/broken\.json.*not valid JSON/);
    const draft = { name: "draft.md", mimeType: "text/markdown", buffer: Buffer.from("Kelby has 2 late shipments.") };
    await page.getByLabel("Open a draft").setInputFiles(draft);
    await textOf(page.getByRole("status")).toContain("Passed.");
  });

  test("each example gets the verdict that its name promises", async () => {
    const page = await visit("/playground", { key: "" });
    await press(page, "True answer");
    await textOf(page.getByRole("status")).toContain("Passed.");
    await press(page, "Wrong clause");
    await textOf(page.locator(".refused")).toContain("90");
  });
});

describe("history and trends", () => {
  test("it pages, and searches by id, principal, date, outcome and class", async () => {
    const page = await visit("/history");
    const found = page.locator("td.request");
    await press(page, "Next page");
    await textsOf(found.last()).toEqual(["oldest"]);
    await press(page, "Previous page");
    await textOf(page.locator(".pager")).toContain("Page 1 · 50 answers");

    const searches: [string, string, unknown][] = [
      ["Request or receipt id", " oldest ", ["oldest"]],
      ["Principal", "ana", ["withheld"]],
      ["Class", "misattributed-value", expect.arrayContaining(["withheld", "partial"])],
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
    await textsOf(page.locator("td.request")).toEqual(["partial"]);
  });
});

test.each([
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", viewport: { width: 360, height: 740 } }],
] as const)("every view passes an accessibility scan and fits the screen: %s", async (_name, options) => {
  const page = await visit("/audit", options);
  await page.evaluate(axe.source);
  async function scan(view: string, ready: string) {
    await page.locator(ready).first().waitFor();
    await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
    const found = await page.evaluate(async () => ({
      violations: (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    }));
    expect.soft(found, view).toEqual({ violations: [], overflow: 0 });
  }
  const views = {
    audit: ".details",
    "answers/traced": ".fact",
    trends: ".bar",
    "answers/withheld": "summary",
    "history?class=misattributed-value": "td.request",
    "answers/long": ".grid-tools",
    playground: ".refused",
    ask: ".ask-options",
  };
  for (const [route, ready] of Object.entries(views)) {
    await page.goto(`${site.url}/#/${route}`);
    if (ready === ".fact") await fact(page, "94").focus();
    await scan(route, ready);
  }
  await askAboutPayment(page);
  await scan("an answer to a question", ".cited");
  await press(page, "Open page 2");
  await scan("a PDF", "canvas");
  await page.keyboard.press("Escape");
  await press(page, "Sign out");
  await scan("sign in", ".sign-in");
});

test("the theme follows the system until it is switched, and then stays", async () => {
  const page = await visit("/playground", { colorScheme: "dark" });
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 64);
  expect(await isDark()).toBe(true);
  await press(page, "Switch between light and dark");
  await page.reload();
  await eventually(isDark).toBe(false);
});

// After the others, because it damages the chain.
test("the audit view verifies the chain, and says when it has been altered", async () => {
  const page = await visit("/audit");
  await textOf(page.locator(".details")).toContain((await site.send("/v1/audit/status")).json.hash);
  const checkpoint = await downloaded(page, "Download a checkpoint");
  await page.getByLabel("Verify against a checkpoint").setInputFiles(checkpoint);
  await textOf(page.getByRole("status")).toMatch(/intact.*agrees with the checkpoint/);
  site.cli("audit", "verify", await downloaded(page, "Export the chain"), "--checkpoint", checkpoint);

  const store = new Database(join(site.cwd, ".factlatch", "factlatch.db"));
  for (const name of store.prepare("SELECT name FROM sqlite_master WHERE type = 'trigger'").pluck().all()) {
    store.exec(`DROP TRIGGER ${name}`);
  }
  store.exec("UPDATE audit_records SET line = replace(line, 'operator', 'intruder') WHERE seq = 5");
  store.close();
  await press(page, "Verify the chain");
  await textOf(page.getByRole("status")).toMatch(/does not verify.*5/);
});

test("a new deployment with no model has no Ask or Review, and says what will appear", async () => {
  const bare = await serve();
  const page = await browser.newPage();
  onTestFinished(async () => void (await Promise.all([page.close(), bare.stop()])));
  await page.goto(`${bare.url}/#key=${KEY}`);
  await textOf(page.locator("main")).toContain("No answers yet");
  await textsOf(page.locator("nav a")).toEqual(["History", "Playground", "Trends", "Audit"]);
  await page.goto(`${bare.url}/#/ask`);
  await textOf(page.locator("main")).toContain("No model is configured");
});
