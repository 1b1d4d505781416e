import fc from "fast-check";
import { expect, test } from "vitest";
import { changesIn } from "../../src/sources/documents/amendments/wording.js";
import { boxesFor } from "../../src/sources/documents/boxes.js";
import { findSections, labelOf, outlineOf } from "../../src/sources/documents/outline.js";
import { prepare } from "../../src/sources/documents/prepare.js";
import { extract } from "../../src/sources/documents/read/index.js";
import { docx, paragraph, run } from "./docx.mjs";
import { page, pdf } from "./pdf.mjs";
import { indexed } from "./support.js";

const read = (name, content) => extract(name, Buffer.from(content));
const chunk = async (name, content) => (await prepare(name, Buffer.from(content), "doc", {})).chunks;
const BODY = "The parties will do what this part says, in good time and at their own cost, for as long as it applies.";

test("HTML gives what a reader sees", async () => {
  const { text } = await read(
    "a.html",
    `<title>T</title><style>p{}</style><script>let cap = 1</script><p>The <b>cap</b> is <del>$5</del> &euro;7<sup>2</sup> by the 5<sup>th</sup>.
     <span hidden>It is <b>$9</b>.</span><span style="display: none">It is $8.</span><ul><li>One<li>Two</ul>`,
  );
  expect(text).toBe("The cap is €7² by the 5th.\n\nOne\nTwo");
});

test("a tracked deletion in a Word file is not text", async () => {
  const tracked = `<w:p>${run("The cap is ")}<w:del><w:r><w:delText>$5</w:delText></w:r></w:del><w:ins>${run("$7")}</w:ins></w:p>`;
  expect((await read("a.docx", docx(tracked))).text).toBe("The cap is $7");
});

test("a PDF's sentence is whole across lines, pages and running footers", async () => {
  const lines = ["The Supplier's total liability under this well-", "known Agreement is limited to", "five dollars."];
  const { text } = await read(
    "a.pdf",
    pdf(
      [["Contents"], ...lines.map((line) => [line])].map((one, at) => [
        ...page(...one),
        [72, 770, `Acme 2024, page ${at + 1}`],
      ]),
    ),
  );
  expect(text).toContain("total liability under this well-known Agreement is limited to five dollars.");
  expect(text.match(/Acme/g)).toHaveLength(1);
});

test("a quote's box is where its words are printed", async () => {
  const { documents } = await indexed({
    "a.pdf": pdf([page("Cover."), page("Notes.", "", "The cap is $500,000 in all.")]),
  });
  const [passage] = (await documents.search("cap")).evidence;
  const from = passage.text.indexOf("$500,000");
  const [box, ...others] = boxesFor(passage, from, from + 8);
  expect([box.page, others]).toEqual([2, []]);
  // Courier at 10 points is 6 wide, and the third line's baseline is at 124.
  expect([box.x * 612, box.width * 612].map(Math.round)).toEqual([72 + 11 * 6, 8 * 6]);
  expect(box.y * 792).toBeLessThan(124 - 6);
  expect((box.y + box.height) * 792).toBeCloseTo(126.5, 0);
});

test("a rotated page's boxes are as it is shown", async () => {
  const { runs } = await read("a.pdf", pdf([page("The cap is $500,000.")], { rotate: 90 }));
  expect([runs[0].y * 612, runs[0].height * 612].map(Math.round)).toEqual([72, 20 * 6]);
});

test.each([
  [
    "numbers and titles",
    `1. Term. ${BODY}\n2. FEES\n${BODY}\n2.1 Late Fees. ${BODY}`,
    ["1 Term", "2 FEES", "2.1 Late Fees"],
  ],
  ["run-on text", `1. Term. ${BODY} 2. Fees. ${BODY} 3. Law. ${BODY}`, ["1 Term", "2 Fees", "3 Law"]],
  [
    "articles",
    `ARTICLE I\nTERM\n${BODY}\nARTICLE II\nFEES\n${BODY}\nSection 2.01 Rates. ${BODY}`,
    ["1 TERM", "2 FEES", "2.1 Rates"],
  ],
  ["letters", `1. Fees.\n(a) Rates. ${BODY}\n(b) Taxes. ${BODY}`, ["1 Fees", "1(a) Rates", "1(b) Taxes"]],
  [
    "references",
    `1. Term. See Section 2. It lasts 1.5 Years.\n2. Fees. ${BODY}\n3. Law. ${BODY}`,
    ["1 Term", "2 Fees", "3 Law"],
  ],
  [
    "an exhibit's own numbers",
    `1. Term. ${BODY} ${BODY}\n2. Fees. ${BODY}\n\nEXHIBIT A\nRates\n\n1. Hours. ${BODY}\n2. Days. ${BODY}`,
    ["1 Term", "2 Fees", "Exhibit A Rates", "Exhibit A 1 Hours", "Exhibit A 2 Days"],
  ],
  [
    "a short agreement's exhibit",
    "1. Term. One year.\n2. Fees. Five dollars.\n\nEXHIBIT A\nRates\n\nSix dollars.",
    ["1 Term", "2 Fees", "Exhibit A Rates"],
  ],
  ["bare numbers", `1 Term\n${BODY}\n2 Fees\n${BODY}\n2.1 ${BODY}`, ["1 Term", "2 Fees", "2.1"]],
  [
    "a numbered list inside a clause",
    `1. Term. ${BODY}\n2. Fees. These are:\n${["Setup", "Hosting", "Support", "Travel", "Training", "Storage"].map((fee, at) => `${at + 1}. ${fee}\n`).join("")}3. Law. ${BODY}\n4. Notices. ${BODY}`,
    ["1 Term", "2 Fees", "3 Law", "4 Notices"],
  ],
  [
    "a table of contents",
    `1. Term\n2. Fees\n3. Law\nExhibit A\n\n1. Term. ${BODY}\n2. Fees. ${BODY}\n3. Law. ${BODY}`,
    ["1 Term", "2 Fees", "3 Law"],
  ],
])("sections: %s", async (_name, text, labels) => {
  expect(outlineOf(await read("a.txt", text)).map(labelOf)).toEqual(labels);
});

test.each([
  ["Section 2(b)", "2(b) Taxes"],
  ["2 B", "2(b) Taxes"],
  ["2(b)(ii)", "2(b) Taxes"],
  ["§ 2.7", "2 Fees"],
  ["Article II", "2 Fees"],
  ["fees", "2 Fees"],
])("%s names %s", async (name, label) => {
  const text = `## 1. Term\n\n${BODY}\n\n## 2. Fees\n\n(a) Rates. ${BODY}\n\n(b) Taxes. ${BODY}\n\n## Signatures\n\nSigned.`;
  const found = findSections(outlineOf(await read("a.md", text)), name);
  expect(found.map(labelOf)).toEqual([label]);
  expect(found[0].end).toBe(text.indexOf("## Signatures"));
});

test.each([
  ["Section 9.2 of the Agreement is hereby deleted in its entirety and replaced with the following:", ["9.2"]],
  ["Sections 4 and 5(b) are amended and restated as follows.", ["4", "5(b)"]],
  ["This Amendment replaces Exhibit B.", ["Exhibit B"]],
  ["Subject to Section 3, Section 2, TERRITORY, is amended to be Canada.", ["2"]],
  ["Section 7 is amended by adding this sentence.", []],
  ["Section 7 applies. The price is amended each year.", []],
])("%s proposes %j", (text, sections) => {
  expect(changesIn(text, [], { start: 0, end: text.length }).map(({ section }) => section)).toEqual(sections);
});

test("the new text of a replaced section is part of the replacement, though it has the old number", async () => {
  const text = `1. Section 9.2 is deleted and replaced with the following:\n\n9.2 Cap. The cap is $7.\n\n2. Section 4 is deleted.\n\n3. ${BODY}`;
  const amends = [{ document: "msa", section: "9.2" }];
  const [{ start, stop }] = (await prepare("a.txt", Buffer.from(text), "a", { amends })).links;
  expect(text.slice(start, stop)).toBe(text.slice(0, text.indexOf("2. Section 4")));
});

test("chunks are at most 1,000 characters, and lose and repeat nothing", async () => {
  const piece = fc.constantFrom(
    "word ",
    "End. ",
    "\n",
    "\n\n",
    "1. ",
    "2.1 Title. ",
    "(a) ",
    "# H\n",
    "| a |\n|-|\n",
    "😀".repeat(700),
    " ".repeat(1200),
    "x".repeat(1500),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 120, size: "max" }), async (pieces) => {
      const text = `A ${pieces.join("")}`;
      const chunks = await chunk("a.md", text);
      expect(
        chunks
          .map((one) => one.text)
          .join("")
          .replace(/\s/g, ""),
      ).toBe(text.replace(/\s/g, ""));
      expect(
        chunks.filter(
          (one) => one.text.length > 1000 || !one.text.isWellFormed() || text.slice(one.start, one.end) !== one.text,
        ),
      ).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test("a Markdown list does not end the numbered heading above it", async () => {
  const list = [1, 2, 3, 4, 5].map((at) => `${at}. Item. ${BODY}\n`).join("");
  const text = `## 1 Term\n\n${BODY}\n\n## 2 Fees\n\n${list}\n## 3 Law\n\n${BODY}`;
  const [{ start, end }] = findSections(outlineOf(await read("a.md", text)), "2");
  expect(text.slice(start, end)).toBe(`## 2 Fees\n\n${list}\n`);
});

const level = (at, format, text, more = "") =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${more}</w:lvl>`;
const inList = (list, at) => `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${list}"/></w:numPr>`;
const item = (list, at, text) => `<w:p><w:pPr>${inList(list, at)}</w:pPr>${run(text)}</w:p>`;

test("a Word file's automatic numbers are read as Word shows them", async () => {
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "upperRoman", "Article %1")}
      ${level(1, "decimalZero", "%1.%2", "<w:isLgl/>")}${level(2, "lowerLetter", "(%3)")}</w:abstractNum>
    <w:abstractNum w:abstractNumId="1">${level(0, "bullet", "o")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>
    <w:num w:numId="3"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>`;
  const styles = `<w:style w:type="paragraph" w:styleId="Heading1"><w:pPr>${inList(1, 0)}</w:pPr></w:style>
    <w:style w:type="paragraph" w:styleId="Part"><w:basedOn w:val="Heading1"/></w:style>`;
  const body = [
    paragraph("Term", "Heading1"),
    item(1, 1, "Start"),
    paragraph("Fees", "Part"),
    item(1, 1, "Rates"),
    `<w:p><w:pPr>${inList(1, 1)}<w:rPr><w:del/></w:rPr></w:pPr></w:p>`,
    item(1, 2, "Days"),
    item(2, 0, "Bullet"),
    item(1, 2, "Nights"),
    item(1, 1, "Taxes"),
    item(1, 2, "Duty"),
    item(3, 0, "Law"),
    item(3, 0, "Notices"),
  ];
  const { text, headings } = await read("a.docx", docx(body.join(""), { numbering, styles }));
  expect(text.split(/\n+/).join("; ")).toBe(
    "Article I Term; 1.01 Start; Article II Fees; 2.01 Rates; (a) Days; Bullet; (b) Nights; 2.02 Taxes; (a) Duty; " +
      "Article IX Law; Article X Notices",
  );
  expect(headings).toMatchObject([{ start: 0, level: 1 }]);
});

test("hidden and struck text in a Word file is not text", async () => {
  const marked = (setting, text) => `<w:r><w:rPr>${setting}</w:rPr><w:t>${text}</w:t></w:r>`;
  const unseen = ["<w:vanish/>", "<w:strike/>", "<w:dstrike/>"].map((setting) => marked(setting, "$5"));
  const body = `<w:p>${run("The cap is ")}${unseen.join("")}${marked('<w:vanish w:val="0"/>', "$7")}</w:p>`;
  expect((await read("a.docx", docx(body))).text).toBe("The cap is $7");
});

test("an HTML list has the numbers that a browser shows", async () => {
  const html =
    '<ol start="8"><li><p>Term</p><ol type="a"><li>One<li>Two</ol><li>Fees<ul><li>Dot</ul><li value="12">Law</ol>';
  expect((await read("a.html", html)).text.split(/\n+/)).toEqual([
    "8. Term",
    "a. One",
    "b. Two",
    "9. Fees",
    "Dot",
    "12. Law",
  ]);
});

test("a word that the typesetter broke is whole, and a real hyphen stays", async () => {
  const lines = [
    "The supplier, the customer and the insurer are well-known. The sup-",
    "plier and its agents will keep all the records that the named cus-",
    "tomer asks for, and will show each of those records to the in-",
    "surer, or to any other firm of good standing that is as well-",
    "known, before the first day of each year, and will name a third-",
    "party firm to check them. No party may refuse to pay the indem-",
    "nity.",
  ];
  expect((await read("a.pdf", pdf([page(...lines)]))).text).toMatch(
    /The supplier and .* named customer .* the insurer, .* as well-known, .* third-party .* indemnity\./,
  );
});

const SAMPLE = `# Terms\n\n## 1. Fees\n\nThe fee is £20. ${BODY}\n\n## 2. Law\n\n${BODY}\n`;

test.each([
  ["old Mac line endings", Buffer.from(SAMPLE.replaceAll("\n", "\r"))],
  ["no-break spaces", Buffer.from(SAMPLE.replaceAll("# ", "#\u00a0"))],
  ["UTF-16", Buffer.from(`\ufeff${SAMPLE}`, "utf16le")],
  ["Windows-1252, if that is given", Buffer.from(SAMPLE, "latin1"), "windows-1252"],
  ["UTF-8, in a folder for which Windows-1252 is given", Buffer.from(SAMPLE), "windows-1252"],
])("a file in %s reads like a clean one", async (_name, bytes, encoding) => {
  const extracted = await extract("a.md", bytes, encoding);
  expect(outlineOf(extracted).map(labelOf)).toEqual(["Terms", "1 Fees", "2 Law"]);
  expect(extracted.text).toContain("is £20.");
});

test("HTML is read in the encoding that it declares, and UTF-16 with no mark is refused", async () => {
  const html = '<meta http-equiv=Content-Type content="text/html; charset=windows-1252"><p>\x80 7';
  expect((await extract("a.htm", Buffer.from(html, "latin1"))).text).toBe("€ 7");
  await expect(extract("a.txt", Buffer.from(BODY, "utf16le"))).rejects.toThrow("--encoding");
});

test("a file that holds two amendments to one section gets a warning", async () => {
  const text = "Section 2 is amended to be Canada.\n\nSECOND AMENDMENT\n\nSection 2 is amended to be Peru.";
  expect((await prepare("a.txt", Buffer.from(text), "a", {})).warnings).toEqual([expect.stringContaining('"until"')]);
  expect((await prepare("a.txt", Buffer.from(text), "a", { until: "SECOND" })).warnings).toEqual([]);
});

test("empty and merged cells leave every figure in its own row and column", async () => {
  const html = `<table><tr><td>Site<td>2024<td>2025<tr><td rowspan=2>Salem<td>1<td><tr><td>3<td>4
    <tr><td><td>5<td>6<tr><td colspan=2>Total<td>10</table>`;
  const rows = (await read("a.html", html)).text.split("\n");
  expect(rows).toEqual(["Site | 2024 | 2025", "Salem | 1 |", "| 3 | 4", "| 5 | 6", "Total | | 10"]);
});

test("a short heading is not taken for the clause below it", async () => {
  const outline = outlineOf(await read("a.html", `<h1>Terms</h1><p>1. Fees. ${BODY}<p>2. Law. ${BODY}`));
  expect(outline.map(labelOf)).toEqual(["Terms", "1 Fees", "2 Law"]);
});

const formatted = (setting, text) => `<w:r><w:rPr>${setting}</w:rPr><w:t>${text}</w:t></w:r>`;

test("text that a Word style hides is not text, unless the run shows it again", async () => {
  const styles = `<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:type="character" w:styleId="Draft"><w:basedOn w:val="Secret"/></w:style>
    <w:style w:type="paragraph" w:styleId="Guidance"><w:rPr><w:vanish/></w:rPr></w:style>`;
  const draft = '<w:rStyle w:val="Draft"/>';
  const body = `<w:p>${run("The cap is ")}${formatted(draft, "$5")}${formatted(`${draft}<w:vanish w:val="0"/>`, "$7")}</w:p>`;
  expect((await read("a.docx", docx(body + paragraph("Offer $9.", "Guidance"), { styles }))).text).toBe(
    "The cap is $7",
  );
});

test.each([
  ["set on the run", '<w:vertAlign w:val="superscript"/>', "2", "$75²"],
  ["set by a style", '<w:rStyle w:val="Mark"/>', "2", "$75²"],
  ["lifted by hand", '<w:position w:val="8"/>', "12", "$75¹²"],
  ["that is a letter", '<w:vertAlign w:val="superscript"/>', "m", "$75^m"],
])("a Word superscript %s is no part of the figure", async (_name, setting, mark, text) => {
  const styles =
    '<w:style w:type="character" w:styleId="Mark"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>';
  expect((await read("a.docx", docx(`<w:p>${run("$75")}${formatted(setting, mark)}</w:p>`, { styles }))).text).toBe(
    text,
  );
});

const control = (on) =>
  `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="${on}"/></w14:checkbox></w:sdtPr><w:sdtContent>${run("x")}</w:sdtContent></w:sdt>`;
const field = (on) =>
  `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:default w:val="${on}"/></w:checkBox></w:ffData></w:fldChar></w:r>
   <w:r><w:instrText> FORMCHECKBOX </w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`;
const symbol = (on) => `<w:r><w:sym w:font="Wingdings" w:char="${on ? "F0FE" : "F0A8"}"/></w:r>`;
const boxed = (box) => docx(`<w:p>${run("It covers: ")}${box(1)}${run(" Fire ")}${box(0)}${run(" Flood")}</w:p>`);

test.each([
  ["a Word content control", "a.docx", boxed(control)],
  ["a Word form field", "a.docx", boxed(field)],
  ["a Wingdings symbol", "a.docx", boxed(symbol)],
  ["an HTML input", "a.html", "It covers: <input type=checkbox checked>Fire <input type=checkbox> Flood"],
  ["a Markdown task", "a.md", "It covers:\n- [x] Fire\n- [ ] Flood"],
])("a check box that is %s keeps its state, on its own line", async (_name, file, content) => {
  const lines = (await read(file, content)).text.split("\n").map((line) => line.replace(/^-\s+/, ""));
  expect(lines).toEqual(["It covers:", "☒ Fire", "☐ Flood"]);
});
