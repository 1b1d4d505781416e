import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { createGate } from "../../src/gate/index.js";
import { finder } from "../../web/answer/figures.js";
import { readMarkdown, visibleSpan } from "../../web/answer/markdown.js";
import { contextOf, sentencesOf } from "../../web/answer/sentences.js";
import { describeSpot, Sources } from "../../web/answer/sources.js";
import { toCsv } from "../../web/lib/csv.js";
import { percent } from "../../web/lib/format.js";
import { endingOf } from "../../web/playground/pasted.js";

const linesOf = (markdown: string) =>
  readMarkdown(markdown).flatMap((block) => (block.kind === "table" ? block.rows.flat() : [block.line]));

test.each([
  ["plain text", "Tern has 9 of «9».", "Tern has 9 of «9»."],
  ["emphasis", "**Tern** owes *«$12»*.", "Tern owes «$12»."],
  ["emphasis inside the span", "It is «**9** days» late.", "It is «9 days» late."],
  ["a list's own number", "1. «1» order", "«1» order"],
  ["a bullet before a minus", "- «-4» degrees", "«-4» degrees"],
  ["a heading", "## «#4» wins", "«#4» wins"],
  ["escapes and entities", "A\\_1 &amp; «B &euro;5» too", "A_1 & «B €5» too"],
  ["code", "Use ``«a`b»`` now", "Use «a`b» now"],
  ["a table", "| 9 | b |\n|---|---|\n| 9 \\| 9 | «9» |", "«9»"],
  ["a quotation over CRLF lines", "> one\r\n>   two «2»", "one\ntwo «2»"],
  ["a fence", "```text\nt «4»\n```", "t «4»"],
  ["a lone asterisk", "2 * «3» is *it*", "2 * «3» is it"],
  ["a cell that has no header", "| a |\n|---|\n| 1 | «9» |", "«9»"],
  ["quotes 200 deep", `${">".repeat(200)} «9»`, "«9»"],
  ["an astral character", "😀 😀 «7»", "😀 😀 «7»"],
  ["HTML and links, as typed", "<b>[a](http://x.test)</b> «7»", "<b>[a](http://x.test)</b> «7»"],
])("a binding finds its words through %s", (_name, marked, expected) => {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const found = linesOf(marked.replace(/[«»]/g, "")).flatMap((line) => {
    const { start, end } = visibleSpan(line, span);
    return start < end ? `${line.text.slice(0, start)}«${line.text.slice(start, end)}»${line.text.slice(end)}` : [];
  });
  expect(found).toEqual([expected]);
});

test("each letter shown is traced to its own place, whatever the markup", () => {
  const piece = fc.constantFrom(
    "*",
    "**",
    "_",
    "`",
    "\\",
    "|",
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "> ",
    "# ",
    " ",
    "\n|-|-|\n",
    null,
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const markdown = pieces.map((one, at) => one ?? (at % 2 ? "a" : "b")).join("");
      // With every letter made unique, where each came from is beyond doubt.
      const unique = markdown.replace(/[ab]/g, (_, at) => String.fromCharCode(0x4e00 + at));
      const expected = linesOf(unique).flatMap(({ text }) => text.match(/[\u4e00-\u4fff]/g) ?? []);
      const offsets = linesOf(markdown).flatMap(({ text, offsets }) =>
        offsets.filter((_, at) => /[ab]/.test(text[at])),
      );
      expect(offsets).toEqual(expected.map((letter) => letter.charCodeAt(0) - 0x4e00));
    }),
    { numRuns: 2000, seed: 1 },
  );
});

test("every word and figure that the gate checked is shown, in order, and no other", () => {
  const markup = [
    "*",
    "**",
    "_",
    "`",
    "\\",
    "\\*",
    "|",
    "\n",
    "\n\n",
    "\n- ",
    "\n> ",
    "\n# ",
    " ",
    ". ",
    "&#55;",
    "    ",
  ];
  const piece = fc.constantFrom(...markup, "Kelby", " has ", "30", "4");
  const lettersIn = (texts: string[]) => texts.join("").replace(/[^\p{L}\d]/gu, "");
  const gate = createGate();
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const draft = `Vans ${pieces.join("")}`;
      const checked = gate.explain({ draft, evidence: [{ kind: "text", id: "t", text: "Kelby has 30 vans." }] }).claims;
      expect(lettersIn(linesOf(draft).map(({ text }) => text))).toBe(lettersIn(checked.map(({ text }) => text)));
    }),
    { numRuns: 1000, seed: 1 },
  );
});

test.each([
  ["28,312.75", "28312.75", true],
  ["$28,312.50", "28312.5", true],
  ["28.312,75 €", "28312.75", true],
  ["28312", "28,312.75", true],
  ["28,31", "28312.75", true],
  ["1.5", "15", false],
  ["100", "1", false],
  ["tern", "Tern Freight", true],
])("a search for %s, of the cell %s: %s", (search, cell, found) => expect(finder(search)(cell)).toBe(found));

test("a span in a table or a value that came as text is its cell", () => {
  const text = 'The fleet grew.\n\n| name | vans |\n|---|---|\n| Kelby | 30 |\n| Tern | 12 |\n\n{"depot": {"bays": 7}}';
  const sources = new Sources([{ kind: "text", id: "t", text }]);
  const described = (words: string) =>
    sources
      .spotsAt({ source: "t", from: text.indexOf(words), to: text.indexOf(words) + words.length })
      .map(describeSpot);
  expect(["12", "Kelby | 30", "7", "grew"].flatMap(described)).toEqual([
    expect.stringMatching(/row 2, vans: 12$/),
    expect.stringMatching(/row 1$/),
    "t, depot.bays: 7",
    "t: “grew”",
  ]);
});

test("where sources share an id, the words that were bound tell them apart", () => {
  const table = (rows: unknown[][]) => ({ kind: "table", id: "t", columns: ["name", "vans"], rows });
  const sources = new Sources([table([["Kelby", 30]]), table([["Tern", 30]]), table([["Alder", 12]])]);
  const litBy = (text: string) =>
    sources
      .spotsAt({ source: "t", row: 0, column: "vans" }, { text, start: text.length - 2, end: text.length })
      .map(({ source, row }) => [sources.all.indexOf(source), row]);
  expect(litBy("It has 12")).toEqual([[2, 0]]);
  expect(litBy("Kelby is late. Tern has 30")).toEqual([[1, 0]]);
  expect(litBy("It has 30").map(([, row]) => row)).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["It is 4.5 days. Tern has 9."],
  ["It is due. [1] Tern has 9 [2].", "It is due. [1]"],
  ["Dr. Lee of U.S. Steel paid on Jan. 5. Tern has 9.", "Dr. Lee of U.S. Steel paid on Jan. 5."],
  ["It belongs to Tern. Kelby has 9.", "It belongs to Tern."],
])("the first sentence of: %s", (text, first = "It is 4.5 days.") => {
  const [one, ...others] = sentencesOf(text);
  expect([text.slice(one.start, one.end), others.length]).toEqual([first, 1]);
});

test("a fact is quoted with its whole sentence, across a wrapped line", () => {
  const text = "Terms\n\nFees are fixed. Pay within\n30 days, unless disputed. Interest is due.";
  const { start, end } = contextOf(text, { start: text.indexOf("30"), end: text.indexOf(",") });
  expect(text.slice(start, end)).toBe("Pay within\n30 days, unless disputed.");
});

test("a heading is left out of a quote, and a long table gives only the fact's line", () => {
  const quoted = (text: string) => {
    const { start, end, isCut } = contextOf(text, { start: text.indexOf("30"), end: text.indexOf("30") + 2 });
    return [text.slice(start, end), isCut];
  };
  expect(quoted("3. Payment\nThe fee is 30 euros.")).toEqual(["The fee is 30 euros.", false]);
  expect(quoted(`${"Kelby | 2\n".repeat(99)}Tern | 30 | late\nAlder | 4`)).toEqual(["Tern | 30 | late", true]);
});

test("places and citations resolve, past malformed evidence", () => {
  const sources = new Sources([
    null,
    { kind: "table", id: "t", columns: ["a", { name: "b" }], rows: [["x", null], 7] },
    { kind: "json", id: "j", value: { "a/b": [{ c: 5 }] } },
  ]);
  const described = [
    ...sources.spotsAt({ source: "t", row: 0, column: "b" }),
    ...sources.spotsAt({ source: "j", path: "/a~1b/0/c" }),
    ...sources.cited("2"),
    ...sources.cited("nothing"),
  ].map(describeSpot);
  expect(described).toEqual(["t, row 1, b: empty", "j, a/b[0].c: 5", "t, row 1"]);
  expect(sources.malformed).toBe(1);
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "=1\n+2", "a;=1", 'a;"=1', "a\r\n=1", "＝1"])(
  "exported CSV cannot start a formula with %j",
  (text) => {
    const csv = toCsv([[text, "next"]]);
    const cells = [",", ";", "\t"].flatMap((delimiter) => Papa.parse<string[]>(csv, { delimiter }).data.flat());
    expect(cells.filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))).toEqual([]);
    expect(Papa.parse<string[]>(csv, { delimiter: "," }).data[0][0].replaceAll("'", "")).toBe(text);
  },
);

test.each([
  ["name,orders\nTern,9", "csv"],
  ["name;orders\nTern;9,5\n", "csv"],
  ["name\torders\nTern\t9", "csv"],
  ['[{"name": "Tern"}]', "json"],
  ["[Section 4] Fees are due monthly.", "txt"],
  ["If late, interest is due.\nIf early, nothing changes.", "txt"],
  ["Tern, Kelby", "txt"],
  ["| name | orders |\n|---|---|\n| Tern | 9 |", "txt"],
])("pasted %j is read as %s", (text, ending) => expect(endingOf(text)).toBe(ending));

test("a rare outcome is never rounded away", () => {
  expect([0, 1, 5000, 99_999, 100_000].map((part) => percent(part, 100_000))).toEqual([
    "0.0%",
    "<0.1%",
    "5.0%",
    ">99.9%",
    "100.0%",
  ]);
});
