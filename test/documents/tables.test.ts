import fc from "fast-check";
import { expect, test } from "vitest";
import { cellBoxesFor } from "../../src/sources/documents/boxes.js";
import { extract } from "../../src/sources/documents/read/index.js";
import { tablesOf } from "../../src/sources/documents/tables/tabulate.js";
import { cell, docx, paragraph, row, table } from "./docx.mjs";
import { pdf, rule } from "./pdf.mjs";
import { FORMS, lattice, printed } from "./printed.mjs";
import { indexed } from "./support.js";

async function read(name, content) {
  return tablesOf(await extract(name, Buffer.from(content))).map(({ titles, columns, rows }) => ({
    titles,
    grid: [columns.map(({ name }) => name), ...rows.map(({ cells }) => cells)],
  }));
}
const gridOf = async (name, content) => (await read(name, content)).map(({ grid }) => grid);

test.each(Object.keys(FORMS))("%s: a random table, with empty cells, is read back as it was", async (form) => {
  const figure = fc.option(
    fc.integer({ min: 1, max: 999_999 }).map((n) => n.toLocaleString("en-US")),
    { freq: 4 },
  );
  const shape = fc.record({ corner: fc.constantFrom("", "Depot"), width: fc.integer({ min: 1, max: 4 }) });
  const figures = fc.array(fc.array(figure, { minLength: 4, maxLength: 4 }), { minLength: 2, maxLength: 9 });
  await fc.assert(
    fc.asyncProperty(shape, figures, async ({ corner, width }, cells) => {
      const rows = cells.map((own, at) => [`Depot ${"ABCDEFGHI"[at]}`, ...own.slice(0, width)]);
      fc.pre(rows.every((own) => own.slice(1).some(Boolean)));
      const grid = [[corner, ...["2022", "2023", "2024", "2025"].slice(0, width)], ...rows];
      expect(await read(...FORMS[form]("Costs", grid))).toEqual([{ titles: ["Costs"], grid }]);
    }),
    { numRuns: 40 },
  );
});

const STATEMENT = [
  ["", "2025", "2024"],
  ["Revenue", "1,310", "1,120"],
  ["Net income", "240", "205"],
];

test.each(Object.keys(FORMS))("%s: a figure passes only in its own row and column", async (form) => {
  const [name, content] = FORMS[form]("Statement of income", STATEMENT);
  const { documents, deployment } = await indexed({ [name]: content });
  const { evidence } = await documents.search("net income");
  const outcomes = ["240", "205", "1,310"].map(
    (figure) => deployment.gate.check({ evidence, draft: `Net income was ${figure} in 2025.` }).outcome,
  );
  expect(outcomes).toEqual(["pass", "withheld", "withheld"]);
});

const QUARTERS = [
  ["Site", "2024 Q1", "2024 Q2", "2025 Q1", "2025 Q2"],
  ["Kelby", "11", "12", "13", "14"],
  ["Tern", "21", "22", "23", "24"],
];
const LEAVES = [["Site", "Q1", "Q2", "Q1", "Q2"], ...QUARTERS.slice(1)];
const spanning = (text) => cell(text, '<w:gridSpan w:val="2"/>');

test.each([
  ["centred over their columns", "a.pdf", pdf([[[282, 86, "2024"], [442, 86, "2025"], ...printed(LEAVES)]])],
  ["over their first columns", "a.pdf", pdf([[[236, 86, "2024"], [396, 86, "2025"], ...printed(LEAVES)]])],
  [
    "over rules",
    "a.pdf",
    pdf([[[240, 84, "2024"], [400, 84, "2025"], rule(230, 88, 345, 88), rule(390, 88, 505, 88), ...printed(LEAVES)]]),
  ],
  ["in Word", "a.docx", docx(table(["", spanning("2024"), spanning("2025")], ...LEAVES))],
  [
    "in HTML",
    "a.html",
    `<table><tr><th rowspan=2>Site<th colspan=2>2024<th colspan=2>2025<tr><th>Q1<th>Q2<th>Q1<th>Q2
     <tr><td>Kelby<td>11<td>12<td>13<td>14<tr><td>Tern<td>21<td>22<td>23<td>24</table>`,
  ],
])("stacked headers %s", async (_name, name, content) => {
  expect(await gridOf(name, content)).toEqual([QUARTERS]);
});

test("columns that a header cannot tell apart give no figures", async () => {
  const { text, grids } = await extract("a.pdf", pdf([printed(LEAVES)]));
  expect([grids, text.match(/\d\d/)]).toEqual([[], null]);
});

const ROOMS = [
  ["Wing", "Room", "Weekday", "Saturday"],
  ["North", "Hall", "$80", "$120"],
  ["North", "Studio", "$40", "$40"],
  ["South", "Loft", null, "$65"],
];

test.each([
  [
    "Word",
    "a.docx",
    docx(
      table(
        ROOMS[0],
        [cell("North", '<w:vMerge w:val="restart"/>'), "Hall", "$80", "$120"],
        [cell("", "<w:vMerge/>"), "Studio", spanning("$40")],
        ["South", "Loft", "", "$65"],
      ),
    ),
  ],
  [
    "Word, in the old way",
    "a.docx",
    docx(
      table(
        ...ROOMS.slice(0, 2),
        ["North", "Studio", cell("$40", '<w:hMerge w:val="restart"/>'), cell("", "<w:hMerge/>")],
        ["South", "Loft", "", "$65"],
      ),
    ),
  ],
  [
    "HTML",
    "a.html",
    `<table><tr><td>${ROOMS[0].join("<td>")}<tr><td rowspan=2>North<td>Hall<td>$80<td>$120<tr><td>Studio<td colspan=2>$40
     <tr><td>South<td>Loft<td style="text-decoration: line-through">$50<td>$65</table>`,
  ],
  [
    "a ruled PDF",
    "a.pdf",
    pdf([
      [
        ...printed(ROOMS.with(2, [null, "Studio", "$40", null])),
        ...[90, 104, 132, 146].map((y) => rule(68, y, 424, y)),
        rule(184, 118, 424, 118),
        ...[68, 184, 264, 424].map((x) => rule(x, 90, x, 146)),
        rule(344, 90, 344, 118),
        rule(344, 132, 344, 146),
      ],
    ]),
  ],
  [
    "HTML within Markdown",
    "a.md",
    `Rates:\n\n<table>\n<tr><th>${ROOMS[0].join("<th>")}\n<tr><td rowspan=2>North<td>Hall<td>$80<td>$120\n<tr><td>Studio<td colspan=2>$40\n<tr><td>South<td>Loft<td><td>$65\n</table>`,
  ],
])("merged cells in %s", async (_name, name, content) => {
  expect(await gridOf(name, content)).toEqual([ROOMS]);
});

test("in Word, a deleted row is gone and a row that starts late keeps its columns", async () => {
  const rows = [
    row(["Training", "1", "2"], "<w:del/>"),
    row(["7", "8"], '<w:gridBefore w:val="1"/>'),
    ["Visit", "9", "3"],
  ];
  const [[, ...body]] = await gridOf("a.docx", docx(table(["Service", "Days", "Staff"], ["Audit", "5", "6"], ...rows)));
  expect(body).toEqual([
    ["Audit", "5", "6"],
    [null, "7", "8"],
    ["Visit", "9", "3"],
  ]);
});

const ACCOUNTS = {
  titles: ["Statement of operations", "(in millions, except per share amounts)"],
  grid: [
    ["Group", "", "Year ended June 30, 2025", "Year ended June 30, 2024"],
    ["Revenue", "Products", "$1,310", "$1,120"],
    ["Revenue", "Services and other long contracts", "$410", "$380"],
    [null, "Interest", "($35)", "($20)"],
    [null, "Earnings per share", "$2.35", "$1.90"],
  ],
};
const right = (x, y, text) => [x - 6 * text.length, y, text];
const figuresAt = (y, one, other) => [right(400, y, one), right(500, y, other)];
const signsAt = (y) => [
  [340, y, "$"],
  [440, y, "$"],
];
const filed = (label, indent, ...figures) =>
  `<tr><td style="padding-left:${indent}pt">${label}${figures.map((one) => `<td>${one.join("<td>")}`).join("")}`;
const ACCOUNT_FILES = {
  "a.pdf": pdf([
    [
      [220, 80, ACCOUNTS.titles[0]],
      [180, 94, ACCOUNTS.titles[1]],
      [378, 120, "Year ended June 30,"],
      ...figuresAt(134, "2025", "2024"),
      [72, 148, "Revenue:"],
      ...[[84, 162, "Products"], ...signsAt(162), ...figuresAt(162, "1,310", "1,120")],
      [84, 176, "Services and other"],
      ...[[90, 188, "long contracts"], ...figuresAt(188, "410", "380")],
      ...[[72, 202, "Interest"], ...figuresAt(202, "(35)", "(20)")],
      ...[[72, 216, "Earnings per share"], ...signsAt(216), ...figuresAt(216, "2.35", "1.90")],
    ],
  ]),
  "a.html": `<p>${ACCOUNTS.titles.join("<p>")}<table><tr><td><td colspan=6>Year ended June 30,<tr><td><td colspan=3>2025<td colspan=3>2024
    <tr><td>Revenue:${filed("Products", 12, ["$", "1,310", ""], ["$", "1,120<sup>1</sup>", ""])}
    ${filed("Services and other long contracts", 12, ["", "410", ""], ["", "380", ""])}
    ${filed("Interest", 0, ["", "(35", ")"], ["", "(20", ")"])}${filed("Earnings per share", 0, ["$", "2.35", ""], ["$", "1.90", ""])}</table>`,
};

test.each(Object.entries(ACCOUNT_FILES))(
  "%s: accounts keep their scale, sections, signs and wrapped labels",
  async (name, content) => {
    expect(await read(name, content)).toEqual([ACCOUNTS]);
    const { evidence } = await (await indexed({ [name]: content })).documents.search("earnings");
    expect(evidence.map(({ title, rows }) => [title.includes("in millions"), rows.length])).toEqual([
      [true, 3],
      [false, 1],
    ]);
  },
);

test("a repeated label is told apart by its section, and brackets under (%) are no minus", async () => {
  const rows = [
    ["Men"],
    ["  Urban", "508", "(7.2)"],
    ["  Rural", "95", "(3.7)"],
    ["Women"],
    ["  Urban", "458", "(8.3)"],
  ];
  expect(await gridOf("a.pdf", pdf([printed([["Home", "No.", "(%)"], ...rows])]))).toEqual([
    [
      ["Group", "Home", "No.", "(%)"],
      ["Men", "Urban", "508", "7.2"],
      ["Men", "Rural", "95", "3.7"],
      ["Women", "Urban", "458", "8.3"],
    ],
  ]);
});

test.each([
  [
    "an item whose cells are all empty is no section",
    [
      ["Item", "2023", "2024"],
      ["Fees", "1", "2"],
      ["Grants", null, null],
      ["Rent", "3", "4"],
    ],
  ],
  [
    "a first row of words is no header",
    [
      ["Plan", "Price", "Seats"],
      ["Basic", "Free", "One"],
      ["Team", "$10", "5"],
      ["Firm", "$25", "50"],
    ],
  ],
  [
    "a table may have no figures",
    [
      ["Risk", "Owner", "State"],
      ["Flood", "Ada", "Open"],
      ["Fire", "Lee", "Closed"],
    ],
  ],
  [
    "a table may have one row",
    [
      ["Site", "Vans", "Staff"],
      ["Kelby", "30", "12"],
    ],
  ],
  [
    "a header may be 1, 2, 3",
    [
      ["Age", "1", "2", "3"],
      ["Young", "12.5", "14.0", "15.5"],
      ["Old", "18.0", "20.5", "22.0"],
    ],
  ],
  [
    "a header may be dates",
    [
      ["", "12/31/2025", "12/31/2024"],
      ["Cash", "100", "90"],
      ["Debt", "50", "40"],
    ],
  ],
  [
    "a unit has its own column",
    [
      ["Test", "Result", "Unit"],
      ["Sodium", "141", "mmol/L"],
      ["A1c", "6.1", "%"],
    ],
  ],
])("in a PDF, %s", async (_name, grid) => {
  expect(await gridOf("a.pdf", pdf([printed(grid)]))).toEqual([grid]);
});

const SLA = [
  ["Level", "Fault", "Credit"],
  ["P1", "The service is down and Nobody can sign in", "10%"],
  ["P2", "It is slow for some Users or for all of them", "5%"],
  ["P3", "Any other", "1%"],
];

test.each([
  ["top", 0],
  ["middle", 6],
  ["bottom", 12],
])("a padded row's cells may stand at the %s of its wrapped cell", async (_name, drop) => {
  let y = 80;
  const lines = SLA.flatMap(([level, fault, credit]) => {
    const wrapped = fault.split(/ (?=[NU])/);
    const [top, own] = [y + 20, wrapped.length > 1 ? drop : 0];
    y = top + 12 * (wrapped.length - 1);
    return [[72, top + own, level], ...wrapped.map((text, at) => [130, top + 12 * at, text]), [320, top + own, credit]];
  });
  expect(await gridOf("a.pdf", pdf([lines]))).toEqual([SLA]);
});

test("a figure that is centred over two unruled columns is in both", async () => {
  const grid = [
    ["Room", "Weekday", "Saturday"],
    ["Hall", "$80", "$120"],
    ["Studio", "$40", "$40"],
    ["Loft", "$55", "$70"],
  ];
  for (const x of [252, 282]) {
    expect(await gridOf("a.pdf", pdf([[...printed(grid.with(2, ["Studio"])), [x, 128, "$40"]]]))).toEqual([grid]);
  }
});

test("a table in one column of a page is kept from the prose in the other", async () => {
  const grid = [
    ["Site", "Vans"],
    ["Kelby", "30"],
    ["Tern", "12"],
    ["Osprey", "7"],
  ];
  const prose = Array.from({ length: 5 }, (_, at) => [320, 100 + 14 * at, "and the board read the accounts"]);
  expect(await gridOf("a.pdf", pdf([[...printed(grid), ...prose]]))).toEqual([grid]);
});

test.each(Object.keys(FORMS).slice(1))("%s: a list of keys and values has no header", async (form) => {
  const terms = [
    ["Landlord", "Kelby Ltd"],
    ["Rent", "$4,250"],
    ["Term", "36 months"],
  ];
  expect(await gridOf(...FORMS[form]("Terms", terms))).toEqual([[["", ""], ...terms]]);
});

test("columns of figures that have no header give no figures", async () => {
  const [[, ...rows]] = await gridOf(
    ...FORMS.PDF("Sales in 2024 and 2025", [
      ["Kelby", "30", "21"],
      ["Tern", "12", "9"],
    ]),
  );
  expect(rows).toEqual([
    ["Kelby", "…", "…"],
    ["Tern", "…", "…"],
  ]);
});

test("two tables, one under the other, keep their own headers", async () => {
  const later = STATEMENT.with(0, ["", "2023", "2022"]);
  expect(await gridOf("a.pdf", pdf([[...printed(STATEMENT), ...printed(later, 150)]]))).toEqual([STATEMENT, later]);
});

const DEPOTS = [
  ["Site", "Cost", "Vans"],
  ...Array.from({ length: 8 }, (_, at) => [`Depot ${"ABCDEFGH"[at]}`, `${1000 + at}`, `${at + 1}`]),
];
const [FIRST, REST] = [DEPOTS.slice(0, 5), DEPOTS.slice(5)];

test.each([
  ["with no header", printed(REST)],
  ["under its header again", printed([DEPOTS[0], ...REST])],
  ["under its caption again", [[72, 80, "Table 1 (continued)"], ...printed([DEPOTS[0], ...REST])]],
])("a table goes on over the page %s, and each cell has its box", async (_name, second) => {
  const { documents } = await indexed({ "a.pdf": pdf([[...printed(FIRST, 600), [300, 760, "Page 1"]], second]) });
  const [found, ...others] = (await documents.search("Depot G")).evidence.filter(({ kind }) => kind === "table");
  expect([found.rows, others]).toEqual([DEPOTS.slice(1), []]);
  const [box] = cellBoxesFor(found, { row: 6, column: "Cost" });
  expect([box.page, Math.round(box.x * 612), Math.round(box.width * 612)]).toEqual([2, 236, 24]);
});

test("a table's last row may be alone on its page", async () => {
  expect(await gridOf("a.pdf", pdf([printed(DEPOTS.slice(0, -1), 600), printed(DEPOTS.slice(-1))]))).toEqual([DEPOTS]);
});

test("a ruled table goes on over the page", async () => {
  const pages = [FIRST, REST].map((rows) => [...printed(rows), ...lattice(rows)]);
  expect(await gridOf("a.pdf", pdf(pages))).toEqual([DEPOTS]);
});

test("another table at the top of the next page is not more of the first", async () => {
  const later = STATEMENT.with(0, ["", "2023", "2022"]);
  expect(await gridOf("a.pdf", pdf([printed(STATEMENT, 600), printed(later)]))).toEqual([STATEMENT, later]);
});

test("a table of many chunks comes whole, and one of very many says that it does not", async () => {
  const markdown = (length) =>
    FORMS.Markdown("Costs", [
      ["Site", "Cost"],
      ...Array.from({ length }, (_, at) => [`Depot D${at}`, `${1000 + at}`]),
    ])[1];
  const { documents } = await indexed({ "some.md": markdown(200), "many.md": markdown(2000) });
  const find = async (name) => (await documents.search("Depot D188", { documents: [name], limit: 1 })).evidence;
  expect(await find("some")).toMatchObject([{ title: "some, Costs", rows: { length: 200 } }]);
  const { hits, evidence } = await documents.search("Depot D1 D188", { documents: ["some"] });
  expect([hits.length, new Set(hits.map(({ id }) => id))]).toEqual([5, new Set(evidence.map(({ id }) => id))]);
  expect(evidence).toHaveLength(1);
  const [part] = await find("many");
  expect(part).toMatchObject({ totalRows: 2000, rows: expect.arrayContaining([["Depot D188", "1188"]]) });
});

test.each([
  ["a.html", "<table><tr><td>1.<td>Fees are due in 30 days.<tr><td>2.<td>Notice is 60 days.</table>"],
  ["a.docx", docx(table(["1.", "Fees are due in 30 days."], ["2.", "Notice is 60 days."]) + paragraph("End."))],
])("%s: clauses that a table only arranges are prose", async (name, content) => {
  const { text, grids } = await extract(name, Buffer.from(content));
  expect([grids, text.replace(/ +/g, " ")]).toEqual([
    [],
    expect.stringContaining("1. Fees are due in 30 days.\n2. Notice"),
  ]);
});

test("a table that an amendment replaces grounds nothing", async () => {
  const fees = (heading, price) =>
    FORMS.Markdown(heading, [
      ["Service", "Price"],
      ["Audit", price],
      ["Visit", "$70"],
    ])[1];
  const { documents, deployment } = await indexed({
    "msa.md": fees("1. Fees", "$900"),
    "change.md": fees("New fees", "$950"),
    "factlatch.manifest.yaml": "documents:\n  change.md: { effective: 2024-01-01, amends: [{ document: msa }] }",
  });
  const { evidence } = await documents.search("audit price");
  const outcomeOf = (price) => deployment.gate.check({ evidence, draft: `The Audit price is ${price}.` }).outcome;
  expect(["$900", "$950"].map(outcomeOf)).toEqual(["withheld", "pass"]);
});
