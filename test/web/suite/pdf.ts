import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pdf } from "../../documents/pdf.mjs";
import { KEY } from "../../server/serve.js";
import { PAYMENT_AT } from "../site.js";
import {
  askAboutPayment,
  eventually,
  isInWindow,
  newKey,
  press,
  record,
  site,
  textOf,
  textsOf,
  visit,
} from "./harness.js";

const QUOTE = "Borrowers repay their loans over 14 years.";
const QUOTE_Y = 700;

/** The quote's figure and words also stand in other sentences, and in a page number that is drawn just before it. */
const report = (ending: string) =>
  pdf([
    [
      [72, 80, "Borrowers are listed in the register of loans."],
      ...Array.from({ length: 3 }, (_, at) => [72, 100 + 12 * at, "The register is open to all."]),
      [300, 760, "14"],
      [72, QUOTE_Y, QUOTE],
      [72, QUOTE_Y + 12, ending],
    ],
  ]);

function ingest(name: string, ending = "Nothing else is owed.") {
  writeFileSync(join(site.cwd, name), report(ending));
  site.cli("ingest", name);
}

async function recordQuote(id: string, document: string, key = KEY) {
  const { evidence } = (await site.send("/v1/search", { query: QUOTE, documents: [document] }, { key })).json;
  const source = evidence.find(({ text }) => text.includes(QUOTE)).id;
  await record(id, { evidence, assertions: [{ source, quote: QUOTE, claim: QUOTE }] }, "pass");
}

describe("a PDF", () => {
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

  test("a recorded quote alone is boxed and in view, and a phone can zoom in on it", async () => {
    ingest("borrowing.pdf");
    await recordQuote("quoted", "borrowing");
    const page = await visit("/answers/quoted", { viewport: { width: 360, height: 640 } });
    await textsOf(page.locator(".cited blockquote")).toEqual([QUOTE]);
    await press(page, "Open page 1");
    const box = page.locator(".box");
    await isInWindow(box);
    const top = await box.evaluate(({ style }) => Number.parseFloat(style.top));
    expect(Math.abs(7.92 * top - QUOTE_Y)).toBeLessThan(12);

    const { height } = await box.boundingBox();
    for (let step = 0; step < 2; step++) await press(page, "Zoom in");
    await eventually(async () => (await box.boundingBox()).height).toBeCloseTo(2 * height, 0);
    await isInWindow(box);
  });

  test("of a plain draft, only the bound words are boxed", async () => {
    ingest("repayment.pdf");
    const { evidence } = (await site.send("/v1/search", { query: QUOTE, documents: ["repayment"] })).json;
    await record("unquoted", { evidence, draft: QUOTE }, "pass");
    const page = await visit("/answers/unquoted");
    await press(page, "Open page 1");
    await isInWindow(page.locator(".box").first());
    const tops = await page.locator(".box").evaluateAll((all) => all.map(({ style }) => Number.parseFloat(style.top)));
    expect(tops.filter((top) => Math.abs(7.92 * top - QUOTE_Y) > 12)).toEqual([]);
  });

  test("a fact from a printed table has its cell boxed", async () => {
    const rows = [
      ["Depot", "Vans", "Drivers"],
      ["Kelby", "30", "41"],
      ["Tern", "12", "17"],
      ["Alder", "8", "9"],
    ];
    const cells = rows.flatMap((row, down) => row.map((cell, across) => [72 + 120 * across, 200 + 16 * down, cell]));
    writeFileSync(join(site.cwd, "fleet.pdf"), pdf([cells]));
    site.cli("ingest", "fleet.pdf");
    const { evidence } = (await site.send("/v1/search", { query: "Tern vans", documents: ["fleet"] })).json;
    await record("cell", { evidence, draft: "Tern has 12 vans." }, "pass");
    const page = await visit("/answers/cell");
    await press(page, "Open page 1");
    await isInWindow(page.locator(".box").last());
    const corners = await page
      .locator(".box")
      .evaluateAll((all) =>
        all.map(({ style }) => [6.12 * Number.parseFloat(style.left), 7.92 * Number.parseFloat(style.top)]),
      );
    const places = corners.map(([x, y]) => rows[Math.ceil((y - 200) / 16)][Math.round((x - 72) / 120)]);
    expect(places).toEqual(["12"]);
  });

  test("one that has been replaced, or that the reader may not open, says which", async () => {
    ingest("loans.pdf");
    await recordQuote("closed", "loans");
    ingest("loans.pdf", "Fees are owed too.");
    const page = await visit("/answers/closed");
    await press(page, "Open page 1");
    await textOf(page.getByRole("alert")).toContain("replaced since");
    await press(page, "Close");

    mkdirSync(join(site.cwd, "legal"));
    writeFileSync(join(site.cwd, "legal", "factlatch.manifest.yaml"), "defaults: { roles: [legal] }");
    ingest("legal/secret.pdf");
    const counsel = newKey("lee", "--role", "caller", "--role", "legal");
    await recordQuote("forbidden", "secret", counsel);
    await page.goto(`${site.url}/#/answers/forbidden`);
    await textOf(page.locator(".about")).toContain("forbidden");
    await press(page, "Open page 1");
    await textOf(page.getByRole("alert")).toContain("not among those that you may read");
  });
});
