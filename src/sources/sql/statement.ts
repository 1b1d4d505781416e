/** What a template's own text says about its result: its parameters, its order and whether it cuts rows off. */

const TOKEN =
  /--[^\n]*|\/\*[\s\S]*?\*\/|\b[eE]'(?:[^'\\]|\\[\s\S]|'')*'|'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\$(\w*)\$[\s\S]*?\$\1\$|::|:[A-Za-z]\w*|[\p{L}\p{N}_]+|\S/gu;
const OPENS_ROW_SOURCE = new Set(["from", "join", "as", "in", "materialized"]);
const ENDS_SORT_KEY = new Set([",", ";", "limit", "offset", "fetch", "nulls", ""]);

export interface Statement {
  /** The text between parameters: one more piece than there are `parameters`. */
  readonly pieces: readonly string[];
  readonly parameters: readonly string[];
  /** The outermost LIMIT or FETCH FIRST: a number or a `:parameter`. */
  readonly limit?: string;
  /** An OFFSET, or a limit that cannot be compared with the number of rows that came back. */
  readonly cutsRows: boolean;
  readonly order?: { readonly column: string; readonly descending: boolean };
}

const unquote = (name: string): string => name.replace(/^["`]|["`]$/g, "");

/** The first sort key, if it is plainly a column. */
function readOrder(words: readonly string[], start: number): Statement["order"] {
  const qualified = words[start + 1] === ".";
  const at = qualified ? start + 2 : start;
  const column = unquote(words[at] ?? "");
  const next = words[at + 1] ?? "";
  // In `SELECT b.x AS name … ORDER BY a.name` the result is not sorted by its own column of that name.
  const renamed = qualified && words.some((word, index) => unquote(word) === column && words[index - 1] === "as");
  if (renamed || !(next === "asc" || next === "desc" || ENDS_SORT_KEY.has(next))) return undefined;
  return { column, descending: next === "desc" };
}

/** Gives undefined unless the text is one query. */
export function readStatement(sql: string): Statement | undefined {
  const tokens = [...sql.matchAll(TOKEN)].filter(([text]) => !/^(--|\/\*)/.test(text));
  const end = tokens.at(-1)?.[0] === ";" ? tokens.pop()?.index : undefined;
  const words = tokens.map(([text]) => (text.startsWith(":") ? text : text.toLowerCase()));
  if (words.includes(";") || !["select", "with", "values", "("].includes(words[0] ?? "")) return undefined;

  const found: { limit?: string; cutsRows: boolean; order?: Statement["order"] } = { cutsRows: false };
  const openers: string[] = [];
  for (const [at, word] of words.entries()) {
    if (word === "(") openers.push(words[at - 1] ?? "from");
    if (word === ")") openers.pop();
    if (word === "by" && words[at - 1] === "order" && openers.length === 0) found.order = readOrder(words, at + 1);
    const fetches = word === "fetch" && ["first", "next"].includes(words[at + 1] ?? "");
    if (word !== "limit" && word !== "offset" && !fetches) continue;
    const [count = "", after = ""] = words.slice(at + (fetches ? 2 : 1));
    const isPlain = word !== "offset" && /^(\d+|:\w+)$/.test(count) && ["", "row", "rows"].includes(after);
    if (openers.length === 0 && isPlain) found.limit = count;
    // A limit in a scalar subquery picks a value, and leaves every row in.
    else if (count !== "1" || openers.every((opener) => OPENS_ROW_SOURCE.has(opener))) found.cutsRows = true;
  }

  const marks = tokens.filter(([text]) => /^:[A-Za-z]/.test(text));
  const starts = [0, ...marks.map((mark) => mark.index + mark[0].length)];
  return {
    ...found,
    parameters: marks.map(([text]) => text.slice(1)),
    pieces: starts.map((start, at) => sql.slice(start, marks[at]?.index ?? end)),
  };
}
