import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, LaunchOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { KEY } from "../../server/serve.js";
import { ACCOUNTS, openSite, PAYMENT_CLAUSE, TRACED } from "../site.js";

const PATIENCE_MS = 60_000;
export const FALSE_SENTENCE = "Osprey Marine is 48 days late.";
export const MARKUP = "<img src=x onerror=alert(1)> [link](javascript:alert(1)) ![i](/pixel.png)";
export const FORMULA = "=HYPERLINK(A1)";

export let site: Awaited<ReturnType<typeof openSite>>;
export let browser: Browser;
export let callerKey: string;
let downloads: string;

export async function record(id: string, request: object, outcome: string, key = KEY) {
  const { json } = await site.send("/v1/check", { id, ...request }, { key });
  expect(json.outcome, id).toBe(outcome);
}

export const newKey = (...args: string[]) => /fl_\S+/.exec(site.cli("keys", "create", ...args))?.[0] ?? "";

async function fill() {
  callerKey = newKey("ana");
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
}

export function runIn(launch: (options: LaunchOptions) => Promise<Browser>) {
  beforeAll(async () => {
    downloads = mkdtempSync(join(tmpdir(), "factlatch-downloads-"));
    [site, browser] = await Promise.all([openSite(), launch({ downloadsPath: downloads })]);
    await fill();
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), site?.stop()]);
    rmSync(downloads, { recursive: true });
  });
}

interface Visit extends BrowserContextOptions {
  key?: string;
  /** Another server of the test's own, that it sends the browser to. */
  elsewhere?: string;
}

/** Whatever a test does, the page must raise no error, break no policy and ask nothing of any other server. */
export async function visit(route: string, { key = KEY, elsewhere, ...options }: Visit = {}) {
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
  const isStray = (url: string) =>
    ![site.url, elsewhere].some((own) => url.replace(/^blob:/, "").startsWith(`${own}/`));
  onTestFinished(async () => {
    await context.close();
    expect([...faults, ...requests.filter(isStray)]).toEqual([]);
  });
  const page = await context.newPage();
  if (key) {
    await page.goto(`${site.url}/#key=${key}`);
    await page.getByRole("button", { name: "Sign out" }).waitFor();
  }
  await page.goto(`${site.url}/#${route}`);
  return Object.assign(page, { asked: requests });
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });
export const textsOf = (locator: Locator) => eventually(() => locator.allInnerTexts());
export const textOf = (locator: Locator) => eventually(async () => (await locator.allInnerTexts()).join("\n"));
export const requestIds = (page: Page) => page.locator("td.request > :last-child");
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
export const fact = (page: Page, text: string) => page.locator(".fact", { hasText: text }).first();

/** The folder is watched, because Firefox reports no event for a file that a page has made. */
export async function downloaded(page: Page, button: string): Promise<string> {
  const earlier = new Set(readdirSync(downloads));
  await press(page, button);
  const isWhole = (name: string) => !/\.(?:part|crdownload)$/.test(name) && statSync(join(downloads, name)).size > 0;
  const fresh = () => readdirSync(downloads).filter((name) => !earlier.has(name));
  await eventually(async () => fresh().map(isWhole)).toEqual([true]);
  return join(downloads, fresh()[0]);
}

export async function askDocuments(page: Page, question: string) {
  await page.getByLabel("Answer from").selectOption("documents");
  await page.getByLabel("Question").fill(question);
  await press(page, "Ask");
}

export async function askAboutPayment(page: Page) {
  const query = "When must the Customer pay each invoice?";
  const { evidence } = (await site.send("/v1/search", { query })).json;
  const source = evidence.find(({ text }) => text.includes(PAYMENT_CLAUSE)).id;
  site.model.script({
    text: JSON.stringify({ assertions: [{ source, quote: PAYMENT_CLAUSE, claim: PAYMENT_CLAUSE }] }),
  });
  await askDocuments(page, query);
}

export const isInWindow = (locator: Locator) =>
  eventually(() =>
    locator.evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const corners = [
        [left + 3, top + 3],
        [right - 3, bottom - 3],
      ];
      return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
    }),
  ).toBe(true);

/** What an accessibility scan finds, and whether the page is wider than the screen. */
export async function faultsOf(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const violations = (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    return scrollWidth > clientWidth ? [...violations, `${scrollWidth - clientWidth} pixels too wide`] : violations;
  });
}
