/** Finds the JSON and the printed Python in a text. */
import { isObject } from "../request.js";
import { type Block, type Printed, printedList } from "./block.js";
import { LiteralParser } from "./literal.js";

const STRING_KEY = String.raw`(?:"[^"\n]{0,200}"|'[^'\n]{0,200}')\s{0,3}:`;
const CALL = String.raw`(?:[a-z_]\w{0,30}\.){0,3}[A-Za-z_]\w{0,60}\(`;
/** No sentence has these, so what follows is data even if it turns out to be cut short or malformed. */
const SURE = [
  String.raw`\{\s*${STRING_KEY}`,
  String.raw`\[\s*(?:\{\s*(?:['"}]|\w{1,60}:)|[[(]\s*(?:['"]|-?\d[\d.]{0,30},|None,|${CALL})|${CALL}(?:\w{1,60}=|['"]))`,
  String.raw`\b[A-Z]\w{0,60}\((?:[a-z_]\w{0,60}=(?=['"[{<]|${CALL}|(?:-?\d[\d.]{0,30}|None|True|False), \w{1,60}=)|\{|\[\()`,
].join("|");
/** These are data only if they parse and fill their lines. */
const POSSIBLE = String.raw`^[ \t]{0,40}(?:[[{(]|${CALL}|(?<fields>)(?=[a-z_]\w{0,60}=))`;
const OPENING = new RegExp(`(?<sure>${SURE})|${POSSIBLE}`, "gm");
const SURE_HERE = new RegExp(String.raw`[ \t]*(?:${SURE})`, "y");
const END_OF_LINE = /,?[ \t\r]*(?:\n|$)/y;
const BETWEEN_RECORDS = /^,?\s*$/;

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Where broken data ends: with the line on which its brackets balance, or else with its paragraph. */
function endOfBroken(text: string, from: number, stopped: number): number {
  const marks = /[[\]{}()\n]/g;
  marks.lastIndex = from;
  let depth = 0;
  for (let found = marks.exec(text); found; found = marks.exec(text)) {
    if (found[0] !== "\n") depth += "[{(".includes(found[0]) ? 1 : -1;
    else if (found.index >= stopped && (depth <= 0 || matchesAt(/\n[ \t\r]*\n[^ \t"'{[]/y, text, found.index))) {
      return found.index;
    }
  }
  return text.length;
}

/** "[1]" and "(2024)" on a line of their own are a citation and a date, unless they are the whole text. */
function isData({ value, members, from, to }: Printed, text: string): boolean {
  if (!members) return false;
  if (text[from] === "(") return members.size > 1 ? /['"(]|, /.test(text.slice(from + 1, to)) : text[to - 2] === ",";
  return (isObject(value) && members.size > 0) || members.size > 1 || text.trim().length === to - from;
}

/** Records or tuples one after another are one list, as in JSON Lines. */
function gather(blocks: readonly Block[], text: string): Block[] {
  const runs: Block[][] = [];
  for (const block of blocks) {
    const [run, last] = [runs.at(-1), runs.at(-1)?.at(-1)];
    const isRecord = ({ data }: Block): boolean => !Array.isArray(data?.value) || !data.value.some(isObject);
    const follows = last && isRecord(last) && isRecord(block) && BETWEEN_RECORDS.test(text.slice(last.to, block.from));
    if (run && follows) run.push(block);
    else runs.push([block]);
  }
  return runs.map((run) => {
    const [{ from }, { to }] = [run[0] as Block, run.at(-1) as Block];
    const records = run.flatMap(({ data }) => data ?? []);
    // With one line lost, the others would be counted as if they were all.
    if (records.length < run.length) return { from, to };
    return run.length === 1 ? (run[0] as Block) : { from, to, data: printedList(records, from, to) };
  });
}

export function findPrintedValues(text: string): Block[] {
  const parser = new LiteralParser(text);
  const blocks: Block[] = [];
  OPENING.lastIndex = 0;
  for (let found = OPENING.exec(text); found; found = OPENING.exec(text)) {
    const from = found.index + found[0].length - found[0].trimStart().length;
    OPENING.lastIndex = Math.max(OPENING.lastIndex, from + 1);
    const isSure = matchesAt(SURE_HERE, text, from);
    const data = found.groups?.fields === undefined ? parser.parse(from) : parser.fields(from);
    if (data && (isSure || (matchesAt(END_OF_LINE, text, parser.at) && isData(data, text)))) {
      // A lone `key=value` is one line of a record, which the reader of fields takes.
      if (found.groups?.fields === undefined || data.members?.size !== 1) blocks.push({ from, to: parser.at, data });
    } else if (isSure) blocks.push({ from, to: endOfBroken(text, from, parser.at) });
    OPENING.lastIndex = Math.max(OPENING.lastIndex, parser.at, blocks.at(-1)?.to ?? 0);
  }
  return gather(blocks, text);
}
