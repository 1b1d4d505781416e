import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { KEY } from "../../server/serve.js";
import { callerKey, eventually, fact, press, requestIds, site, textOf, textsOf, visit } from "./harness.js";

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
    await textsOf(requestIds(page)).toEqual(["withheld"]);
    await textsOf(page.locator("nav a")).toEqual(["History", "Ask", "Playground"]);
    await page.goto(`${site.url}/#/answers/traced`);
    await textOf(page.getByRole("alert")).toContain("No answer has that");
  });

  test("a pasted link is taken as its key", async () => {
    const page = await visit("/history", { key: "" });
    await page.getByLabel("Key").fill(`${site.url}/#key=${KEY}`);
    await press(page, "Sign in");
    await textsOf(page.locator("h1")).toEqual(["History"]);
  });

  test.each(["Back", "a new load"])(
    "signing out ends a tab that is at another site, and returns by %s",
    async (way) => {
      const other = createServer((_, response) =>
        response.setHeader("content-type", "text/html").end("<h1>Other</h1>"),
      );
      await once(other.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void other.close().closeAllConnections());
      const elsewhere = `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
      const away = await visit("/answers/traced", { elsewhere });
      await fact(away, "94").waitFor();
      const stayed = await away.context().newPage();
      await stayed.goto(`${site.url}/#/audit`);
      await textsOf(stayed.locator("h1")).toEqual(["Audit"]);
      await away.goto(`${elsewhere}/`);
      await press(stayed, "Sign out");
      await textsOf(stayed.locator("h1")).toEqual(["Sign in"]);

      if (way === "Back") await away.evaluate(() => history.back());
      else await away.goto(`${site.url}/#/answers/traced`);
      const state = () => away.evaluate(() => [document.querySelector("h1")?.textContent, sessionStorage.length]);
      await eventually(() => state().catch(() => "loading")).toEqual(["Sign in", 0]);
      await stayed.reload();
      await textsOf(stayed.locator("h1")).toEqual(["Sign in"]);
    },
  );
});
