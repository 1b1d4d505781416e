import type { Locator, Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../src/gate/request.js";
import { KEY } from "../../server/serve.js";
import { eventually, press, textOf, textsOf, visit } from "./harness.js";

const MINE = "Kelby has 30 vans.";

/** A file's parts are text, bytes, or a number of zero bytes. Gives whether the browser was left to open the files. */
const drop = (target: Locator, files: Record<string, (string | number | number[])[]>) =>
  target.evaluate((element, given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, parts] of Object.entries(given)) {
      dataTransfer.items.add(
        new File(
          parts.map((part) => (typeof part === "string" ? part : new Uint8Array(part))),
          name,
        ),
      );
    }
    return element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);

const valueIn = (locator: Locator) => eventually(() => locator.inputValue());
const namesOn = (page: Page) =>
  eventually(() => page.getByLabel("Name", { exact: true }).evaluateAll((all) => all.map(({ value }) => value)));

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
    await drop(page.getByLabel("Content of accounts"), {
      "carriers.csv": ["\ufeffcarrier;late shipments\r\nKelby;2\r\n"],
      "note.txt": ["Caf", [0xe9], " opens daily."],
      "broken.json": ['{"a": '],
    });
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

  test("an example, a file dropped on the draft and a removed box can each be undone", async () => {
    const page = await visit("/playground", { key: "" });
    const draft = page.getByLabel("What the model wrote");
    await draft.fill(MINE);
    await press(page, "Wrong clause");
    await press(page, "True answer");
    await draft.fill("Typed since.");
    await press(page, "Undo");
    await valueIn(draft).toBe(MINE);
    await press(page, "Redo");
    await valueIn(draft).toBe("Typed since.");
    await press(page, "Undo");

    await drop(draft, { "rows.csv": ["a,b\n1,2"] });
    await valueIn(draft).toBe("a,b\n1,2");
    await press(page, "Undo");
    await valueIn(draft).toBe(MINE);
    expect(await drop(page.locator("h1"), { "stray.txt": ["Missed."] })).toBe(false);

    await page.getByRole("button", { name: "Remove accounts" }).focus();
    await page.keyboard.press("Enter");
    await textOf(page.locator(".editors :focus")).toContain("Drop CSV");
    await press(page, "Undo");
    await namesOn(page).toEqual(["accounts"]);
  });

  test("the work and its policy outlast a sign-in and another view, but not a sign-out", async () => {
    const page = await visit("/playground", { key: "" });
    const draft = page.getByLabel("What the model wrote");
    await draft.fill(MINE);
    await page.getByLabel("Strictness").selectOption("strict");
    await page.getByRole("link", { name: "Sign in" }).click();
    await page.getByLabel("Key").fill(KEY);
    await press(page, "Sign in");
    await textsOf(page.locator("h1")).toEqual(["History"]);
    await page.getByRole("link", { name: "Playground" }).click();
    await valueIn(draft).toBe(MINE);
    await valueIn(page.getByLabel("Strictness")).toBe("strict");
    await valueIn(page.getByLabel("On failure")).toBe("drop");
    await press(page, "Sign out");
    await valueIn(draft).toContain("Tern Freight");
  });

  test("a file that is too large is refused alone, and each new box has its own name", async () => {
    const page = await visit("/playground", { key: "" });
    const files = { "huge.csv": [LIMITS.evidenceCharacters + 1], "fleet.csv": ["name,vans\nKelby,30"] };
    await drop(page.getByLabel("Content of accounts"), files);
    await textOf(page.getByRole("alert")).toContain("huge.csv is over the limit");
    await namesOn(page).toEqual(["fleet.csv"]);
    for (const button of ["Add text", "Add text", "Remove evidence_2", "Add text"]) await press(page, button);
    await namesOn(page).toEqual(["fleet.csv", "evidence_3", "evidence_4"]);
  });

  test("it says how a paste was read, and that can be changed", async () => {
    const page = await visit("/playground", { key: "" });
    const [content, readAs] = [page.getByLabel("Content of accounts"), page.locator(".read-as")];
    await content.fill("name,vans\nKelby,30\nTern,12");
    await textsOf(readAs).toEqual(["Read as a table of 2 rows under name, vans."]);
    await content.fill("Our fleet is small.\n\n| name | vans |\n|---|---|\n| Kelby | 30 |");
    await textOf(readAs).toMatch(/a table of 1 row under name, vans/);
    await textsOf(page.locator(".evidence :is(td, .passage)")).toEqual(
      expect.arrayContaining(["Kelby", "30", expect.stringContaining("Our fleet")]),
    );
    await content.fill("name\nKelby\nTern");
    await textsOf(readAs).toEqual(["Read as prose."]);
    await page.getByLabel("Read accounts as").selectOption("Table");
    await textsOf(readAs).toEqual(["Read as a table of 2 rows under name."]);
    await textsOf(page.locator(".evidence td")).toEqual(["Kelby", "Tern"]);
  });
});
