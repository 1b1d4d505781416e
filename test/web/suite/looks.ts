import { expect, test } from "vitest";
import { askAboutPayment, eventually, fact, faultsOf, press, site, visit } from "./harness.js";

test.each([
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", viewport: { width: 360, height: 740 } }],
] as const)("every view passes an accessibility scan and fits the screen: %s", async (_name, options) => {
  const page = await visit("/audit", options);
  async function scan(view: string, ready: string) {
    await page.locator(ready).first().waitFor();
    await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
    expect.soft(await faultsOf(page), view).toEqual([]);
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
  // Only Chromium can be told to prefer dark.
  const prefersDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  expect(await isDark()).toBe(prefersDark);
  await press(page, "Switch between light and dark");
  await page.reload();
  await eventually(isDark).toBe(!prefersDark);
});
