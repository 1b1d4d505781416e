import { expect, test } from "vitest";
import { evidenceOfResult, textsOfResult } from "../../src/relay/tool-results.js";
import { withUniqueIds } from "../../src/relay/turn-evidence.js";

const read = (text: string) =>
  evidenceOfResult(text, { id: "find", template: "find", args: { q: 1 }, locale: undefined });

test.each([
  ['{"balance": 12}', "json"],
  ['[{"name": "Kelby"}]', "json"],
  ["[]", "json"],
  ['"{\\"balance\\": 12}"', "json"],
  ['{"error": null, "balance": 12}', "json"],
  ['{"estimate": 4.1, "error": 0.3}', "json"],
  ['{"content": [{"type": "text", "text": "{\\"balance\\": 12}"}]}', "json"],
  ['{"evidence": [{"kind": "table", "id": "t", "columns": ["a"], "rows": [[1]]}], "receipt": "r"}', "table"],
  ["name,balance\nKelby,12\n", "table"],
  ['name,balance\r\n"Kelby, Inc.",12\r\n', "table"],
  ["name;late shipments\nKelby;12", "table"],
  ["name\tbalance\nKelby\t12", "table"],
  ["name, balance\nKelby, 12", "table"],
  ["error,count\ntimeout,3", "table"],
  ["Hello Ann, your order shipped.\nThanks, Bob", "text"],
  ["Dear Ann, welcome\nYour order shipped, at last.", "text"],
  ["Error rates fell to 2% in May.", "text"],
  ["Failed payments: 3", "text"],
  ["[1] Logs are kept for 30 days.", "text"],
  ["42", "text"],
  ["", undefined],
  ["Error: no account 4411", undefined],
  ["ValueError('no account 4411')", undefined],
  ["requests.exceptions.HTTPError: 404", undefined],
  ["Traceback (most recent call last):\n  File 1", undefined],
  ["An error occurred while running the tool. Error: 4411", undefined],
  ["Error executing tool find: 4411", undefined],
  ["MCP error -32602: 4411", undefined],
  ["Failed to find account 4411", undefined],
  ['{"error": "no account 4411"}', undefined],
  ['{"error": {"code": 404}}', undefined],
  ['{"errors": [{"message": "4411"}]}', undefined],
  ["{'error': 'no account 4411'}", undefined],
  ["{'id': 4411, 'success': False}", undefined],
  ["{'error': None, 'balance': 12}", "text"],
  ['{"success": false, "message": "4411"}', undefined],
  ['{"isError": true, "content": [{"type": "text", "text": "4411"}]}', undefined],
])("%j is %s", async (text, kind) => {
  expect((await read(text)).map((item) => item.kind)).toEqual(kind ? [kind] : []);
});

test.each([
  [{ note: "Kelby has 77 late shipments" }, "Noted: Kelby has 77 late shipments\nSaved.", "\nSaved."],
  [{ steps: [{ text: "Plan\nKelby is in default." }] }, "1. Kelby is in default.\n2. Done", "\n2. Done"],
  [{ query: "audit log retention period" }, "The audit log retention period is 9 days.", undefined],
  [{ command: "echo 'Kelby has 77 late shipments'" }, "Kelby has 77 late shipments\nok", "\nok"],
  [{ account: "Kelby 4411" }, "Kelby 4411 is closed.", undefined],
])("a statement in the arguments %j is not evidence when a tool repeats it", async (args, text, kept) => {
  const source = { id: "note", template: "note", args, locale: undefined };
  expect(await evidenceOfResult(text, source)).toMatchObject([{ text: kept ?? text }]);
});

test("nor is one that comes back nested in JSON", async () => {
  const args = { todos: [{ content: "Kelby has 77 late shipments." }] };
  const source = { id: "plan", template: "plan", args, locale: undefined };
  expect(await evidenceOfResult(JSON.stringify(args), source)).toMatchObject([{ value: { todos: [{ content: "" }] } }]);
});

test("a text result keeps its tool's name and arguments", async () => {
  expect(await read("[('Kelby', 30)]")).toMatchObject([{ text: "[('Kelby', 30)]", template: "find", args: { q: 1 } }]);
});

test.each([[[{ type: "van", count: 30 }]], [[{ type: "image", size: 3 }]], [[]]])("rows are not parts: %j", (rows) => {
  expect(textsOfResult(rows)).toEqual([JSON.stringify(rows)]);
});

test("a row of totals is a table of its own", async () => {
  const tables = await read("name,balance\nKelby,12\nTern,5\nTotal,17");
  expect(tables.map(({ id }) => id)).toEqual(["find", "find_totals"]);
});

test("a repeated id gets a number that no other item has", () => {
  const items = ["a", "a", "a_2", "a"].map((id) => ({ kind: "text", id, text: "" }) as const);
  expect(withUniqueIds(items).map(({ id }) => id)).toEqual(["a", "a_3", "a_2", "a_4"]);
});

test("a result keeps its call's arguments and every digit", async () => {
  expect(await read('{"id": 9007199254740993}')).toMatchObject([{ args: { q: 1 }, value: { id: "9007199254740993" } }]);
});
