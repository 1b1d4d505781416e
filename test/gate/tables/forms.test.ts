import { expect, test } from "vitest";
import type { Evidence } from "../../../src/gate/index.js";
import { partsOf, tablesOfGrid } from "../../../src/gate/tables/index.js";

const text = (printed: string): Evidence => ({ kind: "text", id: "result", text: printed });
const json = (value: unknown): Evidence => ({ kind: "json", id: "result", value });

/** A table as its lines, with the header first, and data as its value. */
const read = (item: Evidence): unknown[] =>
  partsOf(item).flatMap(({ item: part }) => {
    if (part.kind === "text") return [];
    if (part.kind === "json") return [part.value];
    const names = part.columns.map((column) => (typeof column === "string" ? column : column.name));
    return [[names, ...part.rows].map((row) => row.join("/")).join("; ")];
  });

test.each([
  [
    "marked-up cells",
    "| A | N |\n|-|-|\n| **Oak** &amp; [Ash](x) | ~~30~~ 45 |\n| a\\|b | `2` |",
    "A/N; Oak & Ash/45; a|b/2",
  ],
  ["years for a header", "Item | 2023 | 2024\nFees | 310 | 295", "Item/2023/2024; Fees/310/295"],
  ["no header", "| Linden | 48 |\n| Marlow | 92 |", "/; Linden/48; Marlow/92"],
  [
    "a header among the rows",
    "| ROTA | Unnamed: 1 |\n|---|---|\n| NaN | NaN |\n| Shift | Hours |\n| Late | 9 |",
    "Shift/Hours; Late/9",
  ],
  ["an empty header", "| | |\n|---|---|\n| Shift | Hours |\n| Late | 9 |", "Shift/Hours; Late/9"],
  ["a bar in a mysql cell", "+-----+---+\n| a   | n |\n+-----+---+\n| x|y | 1 |\n+-----+---+", "a/n; x|y/1"],
  ["psql's empty first cell", " a | n\n---+---\n   | 1\n x | 2\n(2 rows)", "a/n; /1; x/2"],
  ["psql's wrapped cell", "  a  | n\n-----+---\n one+| 1\n two |\n(1 row)", "a/n; one two/1"],
  ["psql's one column", " count \n-------\n     7\n(1 row)", "count; 7"],
  ["psql's empty result", " a | n\n---+---\n(0 rows)", "a/n"],
  ["box drawing", "┌───┬───┐\n│ a │ n │\n├───┼───┤\n│ x │ 1 │\n└───┴───┘", "a/n; x/1"],
  ["a frame of one column", "   rooms\n0     48\n1     92", "rooms; 48; 92"],
  [
    "a frame with no index",
    "hotel name  city\n    Linden Leeds\nMarlow Inn  York",
    "hotel name/city; Linden/Leeds; Marlow Inn/York",
  ],
  ["a frame indexed by year", "      vans\n2024     3\n2025     4", "/vans; 2024/3; 2025/4"],
  [
    "a frame with two indexes",
    "            n\ncity  depot  \nLeeds Kirk  1\n      Lund  2\nYork  Moor  3",
    "city/depot/n; Leeds/Kirk/1; Leeds/Lund/2; York/Moor/3",
  ],
  ["a frame in slices", "     a  \\\n0  Oak\n1  Ash\n\n   n\n0  1\n1  2", "a/n; Oak/1; Ash/2"],
  ["a frame with columns left out", "   a  ...  z\n0  1  ...  2\n\n[1 rows x 26 columns]", "a/z; 1/2"],
  ["an empty frame", "Empty DataFrame\nColumns: [a, n]\nIndex: []", "a/n"],
  [
    "a series",
    "hotel name\nLinden        48\nMarlow Inn    92\nName: rooms, dtype: int64",
    "hotel name/rooms; Linden/48; Marlow Inn/92",
  ],
  [
    "a blank corner and signs",
    "             2025     2024\nNet income  $ 300    $ 200\nTax            40       30",
    "/2025/2024; Net income/$ 300/$ 200; Tax/40/30",
  ],
  [
    "debits and credits",
    "        Debit  Credit\nRent      400\nSales             900",
    "/Debit/Credit; Rent/400/; Sales//900",
  ],
  [
    "a PDF's rows",
    "2025 2024\nRevenue 1,200 1,100\nNet income 300 (20)",
    "/2025/2024; Revenue/1,200/1,100; Net income/300/(20)",
  ],
  [
    "headings among the rows",
    "| | 2025 |\n|-|-|\n| Per share: | |\n| Basic | 2.1 |\n| Shares: | |\n| Basic | 900 |",
    "/2025/; Basic/2.1/Per share; Basic/900/Shares",
  ],
  [
    "stacked and merged HTML cells",
    "<table><tr><th rowspan=2>Area<th colspan=2>Vans<tr><th>2024<th>2025<tr><td rowspan=2>North<td>1<td>2<sup>1</sup><tr><td>3<td>4<tr hidden><td>X<td>9<td>9</tr></table>",
    "Area/Vans 2024/Vans 2025; North/1/2; North/3/4",
  ],
  ["tuples", "[(datetime.date(2025, 3, 4), Decimal('1840.50')), (None, 2)]", "/; 2025-03-04/1840.50; /2"],
  ["an empty line among the rows", "| a | n |\n|---|---|\n| x | 1 |\n\n| y | 2 |", "a/n; x/1; y/2"],
  ["a quoted table, and a note with a bar", "> | a | n |\n> |---|---|\n> | x | 1 |\nNote: big | small", "a/n; x/1"],
  [
    "types under the names",
    "┌─────┬─────┐\n│ a   ┆ n   │\n│ --- ┆ --- │\n│ str ┆ i64 │\n╞═════╪═════╡\n│ x   ┆ 1   │\n└─────┴─────┘",
    "a/n; x/1",
  ],
  [
    "a header's second level among the rows",
    "| | Year | |\n|---|---|---|\n| | 2025 | 2024 |\n| Sales | 12 | 11 |",
    "/Year 2025/Year 2024; Sales/12/11",
  ],
  [
    "signs in columns of their own",
    "<table><tr><td><td colspan=3>2025<td colspan=2>2024<tr><td>Sales<td>$<td>12<td><td>$<td>11<tr><td>Loss<td colspan=2>(2<td>)<td colspan=2>3</table>",
    "/2025/2024; Sales/$12/$11; Loss/(2)/3",
  ],
  ["one tuple", "[(7,)]", "; 7"],
  ["a frame's to_dict", "{'a': {0: 'x', 1: 'y'}, 'n': {0: 1, 1: nan}}", "a/n; x/1; y/"],
])("%s", (_name, printed, expected) => {
  expect(read(text(printed))).toEqual([expected]);
});

test.each([
  ["{'id': 9007199254740993, 'ok': True, 'n': np.int64(3)}", { id: "9007199254740993", ok: true, n: 3 }],
  [
    "Loan(due=datetime.datetime(2025, 3, 4, 5, 6), state=<State.OPEN: 'open'>)",
    { due: "2025-03-04T05:06:00", state: "open" },
  ],
  ["{'wait': datetime.timedelta(days=2, seconds=10800)}", { wait: "2 days 3 hours" }],
  ["name='Ada' age=36", { name: "Ada", age: 36 }],
  ["OrderedDict([('a', 1), ('b', 2)])", { a: 1, b: 2 }],
  ["[]", []],
  [
    "1. Name: Ada\n   Age: 36\n2. Name: Bob\n   Age: 41",
    [
      { Name: "Ada", Age: 36 },
      { Name: "Bob", Age: 41 },
    ],
  ],
  [
    "- name: Ada\n  age: 36\n# left\n- name: Bob\n  age: 41",
    [
      { name: "Ada", age: 36 },
      { name: "Bob", age: 41 },
    ],
  ],
  [
    '<all><inn id="7"><name>A &amp; B</name></inn><inn id="8"><name>Oak</name></inn></all>',
    {
      all: {
        inn: [
          { id: "7", name: "A & B" },
          { id: "8", name: "Oak" },
        ],
      },
    },
  ],
  ["product: Lamp\nprice: 45\ncode: 007", { product: "Lamp", price: 45, code: "007" }],
  [
    'plan:\n  tags: [a, b]\n  caps: {"usd": 5}\n  note: >\n    one\n    two',
    { plan: { tags: ["a", "b"], caps: { usd: 5 }, note: "one two" } },
  ],
  [
    "Linden:\n  - Rooms: 48\n  - Floors: 3\nMarlow:\n  - Rooms: 92\n  - Floors: 5",
    { Linden: { Rooms: 48, Floors: 3 }, Marlow: { Rooms: 92, Floors: 5 } },
  ],
  [
    "*************************** 1. row ***************************\n name: Ada\n  age: 36\n1 row in set (0.00 sec)",
    { name: "Ada", age: 36 },
  ],
])("%j is data", (printed, expected) => {
  expect(read(text(printed))).toEqual([expected]);
});

test.each([
  ["a row with a cell too many", "| a | n |\n|---|---|\n| x | 1 | 2 |\n| y | 3 |"],
  ["a table on one line", "| a | n | |---|---| | x | 1 | | y | 2 |"],
  ["columns on one line", "Year   1   2   3   Fee   50%   40%   30%"],
  ["JSON that was cut off", '[{"a": "x", "n": 1}, {"a": "y", "n": 2'],
  ["JSON Lines with a broken line", '{"a": "x", "n": 1}\n{"a": "y", "n": }\n{"a": "z", "n": 3}'],
  ["a key with two values", '{"n": 1, "n": 2}'],
  ["rows with a figure missing", "Revenue 1,200 1,100\nGrants 40\nNet income 300 20"],
  ["columns that are not lined up", "Depot   Vans   Cars\nKelby      3\nTern Harbour   4   5"],
  ["a CSV row that is too long", "depot,cost\nKelby,1,200\nTern,30"],
])("%s grounds nothing", (_name, printed) => {
  expect(partsOf(text(printed))).toEqual([]);
});

test.each([
  "The fee is $40 (see section 4(a)). It is due in 30 days [1].",
  "Staff are entitled to the following leave:\n* Study: 6 days per year, granted each term.\n* Carer: 9 days per year, granted each quarter.",
  "Fees:\n- Late: $40\n- Returned cheque: $25",
  "Dear Ada,\nSubject: Your claim has been approved in full.\nNext step: We will pay you within 10 days.",
  "Q: How long is the term?\nA: Two years.\nQ: Can I leave early?\nA: No.",
  "The term is 2 years.  Rent is $900 a month.\nThe deposit is $400.  It is returned in 30 days.",
  "1.1   The tenant pays $900 a month.\n1.2   The landlord repairs the roof.",
  "(a)\tThe tenant pays rent.\n(b)\tThe landlord repairs the roof.",
  "Kelby Ltd, Suite 200\nLeeds, England",
  "If you are late, we charge\n$1,200 a year, and interest.",
  "21.1  If any Party fails to make any payment  required by this  Agreement  on\n      the date when it is due and such default  continues  for a period of at\n      least two (2) months  after the due date,  the  Managing Group may act.",
  '1.15  "Owner" means a party who owns the data.\n\n1.16  "Costs" means the costs of drilling a well.',
  "See Section(a=b, c).\nIt [{sic}] applies.",
  '<document index="1"><source>a.pdf</source><content>The fee is $40 a month.</content></document>',
  "Home | About | Contact",
  "Wrap the rows in a <table> element.",
])("%j stays prose", (prose) => {
  const item = text(prose);
  expect(partsOf(item)).toEqual([{ item }]);
  expect(partsOf(item)[0].item).toBe(item);
});

const TABLE = "| a | n |\n|---|---|\n| x | 1 |\n| y | 2 |";

test.each([
  [TABLE, {}],
  ["    a  n\n0   x  1\n.. .. ..\n79  y  2\n\n[80 rows x 2 columns]", { truncated: true, totalRows: 80 }],
  [`${TABLE}\n| ... | ... |`, { truncated: true }],
  [`${TABLE}\n| z | 3`, { truncated: true }],
  [`${TABLE}\n\n... and 55 more rows`, { truncated: true }],
  [`Showing 2 of 57 rows:\n${TABLE}`, { truncated: true, totalRows: 57 }],
  ["<table><tr><th>a<th>n<tr><td>x<td>1<tr><td>y<td>2<tr><td>z<td>3", { truncated: true }],
  ['{"columns": ["a"], "rows": [["x"], ["y"]], "meta": {"total_count": 57}}', { truncated: true, totalRows: 57 }],
  ['{"has_more": true, "data": {"columns": ["a"], "rows": [["x"], ["y"]]}}', { truncated: true }],
  ['{"columns": ["a"], "rows": [["x"], ["y"]], "row_count": 2, "next": null}', {}],
])("the extent of %j", (printed, expected) => {
  const { rows, truncated, totalRows } = partsOf(text(printed))[0].item;
  expect({ shown: rows.length, truncated, totalRows }).toEqual({ shown: 2, ...expected });
});

test.each([
  [`Sales rose by $5 million. Depots in the north:\n\n${TABLE}`, "Depots in the north"],
  [`## Revenue\n(in thousands)\n\n${TABLE}`, "Revenue; (in thousands)"],
  [`${TABLE}\n\nAll amounts are in millions.`, "All amounts are in millions."],
  [`Sales rose by $5 million.\n\n${TABLE}`, undefined],
  ["<table><caption>Depots</caption><tr><th>a<tr><td>1</table>", "Depots"],
])("the title of %j", (printed, title) => {
  expect(partsOf(text(printed))[0].item.title).toBe(title);
});

test("each part keeps what the item says of itself, and a total is a part of its own", () => {
  const about = { id: "t1", title: "Fleet", template: "fleet", supersededBy: "t2" };
  const parts = partsOf({ kind: "text", text: `${TABLE}\n| Total | 3 |\n\nIt is small.`, ...about });
  expect(parts.map(({ item }) => item)).toMatchObject([
    {
      ...about,
      rows: [
        ["x", "1"],
        ["y", "2"],
      ],
    },
    { ...about, rows: [["Total", "3"]] },
    { ...about, kind: "text" },
  ]);
});

test.each([
  [{ result: [["x", 1]], col_keys: ["a", "n"], unit: "kg" }, ["a/n; x/1", { unit: "kg" }]],
  [{ columns: ["n"], index: ["x", "y"], data: [[1], [2]] }, ["/n; x/1; y/2"]],
  [{ columns: ["a", "n"], rows: [["x", 1], ["y"]] }, []],
  [
    [
      ["x", 1],
      ["y", 2],
    ],
    ["/; x/1; y/2"],
  ],
  [{ schema: { fields: [{ name: "a" }, { name: "n" }] }, rows: [{ f: [{ v: "x" }, { v: "1" }] }] }, ["a/n; x/1"]],
  [{ labels: ["Jan", "Feb"], datasets: [{ label: "Sales", data: [1, 2] }] }, ["/Sales; Jan/1; Feb/2"]],
  [[{ name: "Ada", plan: '{"cap": 5}' }], [[{ name: "Ada", plan: { cap: 5 } }]]],
])("the JSON %j is opened", (value, expected) => {
  expect(read(json(value))).toEqual(expected);
});

test.each([
  [{ accounts: [{ name: "Ada", note: "Paid in full.\nThanks (twice)." }] }],
  [{ allergies: ["nuts", "latex"], medications: ["aspirin", "insulin"] }],
  [{ name: "Ada", scores: [1, 2], rooms: [7, 9] }],
  [{ name: "Ada", tags: ["a", "b"], region: ["x", "y"] }],
])("the JSON %j is left as it is", (value) => {
  const item = json(value);
  expect(partsOf(item)[0].item).toBe(item);
});

test("a place in a part leads back to the JSON that it came from", () => {
  const value = { "a/b": { columns: ["", ""], rows: [["x", 1]] }, body: '{"cap": 5}' };
  const [table, rest] = partsOf(json(value));
  const place = { source: "result", row: 0, column: "" };
  expect(table.locate?.(place, 1)).toEqual({ source: "result", path: "/a~1b/rows/0/1" });
  expect(table.locate?.(place)).toEqual({ source: "result", path: "/a~1b/rows/0" });
  expect(rest.locate?.({ source: "result", path: "/body/cap" })).toEqual({ source: "result", path: "/body" });
});

test("a grid's titles, stacked headers, units and totals are told from its rows", () => {
  const grid = [
    ["Fleet", null, null, null, null],
    [null, "Vans", null, "Cars", null],
    [null, "2024", "2025", "2024", "2025"],
    [null, "(units)", "(units)", "(kg)", "(kg)"],
    ["Kelby", "1", "2", "3", "4"],
    ["Tern", "5", "6", "7", "8"],
    ["Total", "6", "8", "10", "12"],
  ];
  const [{ notes, columns, rows, totals }] = tablesOfGrid(grid);
  expect(notes).toEqual(["Fleet"]);
  expect(columns.map(({ name }) => name)).toEqual(["", "Vans 2024", "Vans 2025", "Cars 2024", "Cars 2025"]);
  expect(columns[3].unit).toBe("kg");
  expect([rows, totals].map((some) => some.map(({ line }) => line))).toEqual([[4, 5], [6]]);
});
