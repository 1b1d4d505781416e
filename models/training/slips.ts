/** Makes further slips in a true draft, so that the model meets more than the writers wrote. */
import type { Binding } from "../../src/gate/contract.js";
import { AFFINITY } from "../../src/gate/rulebook/affinity.js";
import type { Token } from "../../src/gate/values/token.js";
import type { Reading } from "../../src/judge/local/reading.js";
import { spelled } from "../../src/judge/local/words.js";
import type { Edit } from "./requests.js";

const OPPOSITES = `before/after more/less above/below higher/lower highest/lowest increased/decreased increase/decrease
  rose/fell up/down first/last earliest/latest earlier/later largest/smallest most/least minimum/maximum with/without
  includes/excludes included/excluded including/excluding required/optional allowed/prohibited approved/rejected
  accepted/declined open/closed active/inactive available/unavailable paid/unpaid enabled/disabled passed/failed
  always/never won/lost gain/loss better/worse longer/shorter faster/slower cheapest/priciest starts/ends over/under
  positive/negative improved/worsened supports/opposes agreed/refused strong/weak high/low early/late inside/outside
  can/cannot must/may all/some daily/weekly monthly/yearly buyer/seller tenant/landlord likely/unlikely`
  .split(/\s+/)
  .map((pair) => pair.split("/"));
const NEGATED = /\b(?:(is|are|was|were|has|have|does|do|did|should)(?:n['’]t| not)|(can)(?:['’]t|not)|(w)on['’]t)\b/g;
const AFFIRMED = /\b(?:is|are|was|were|will|can)(?= [a-z]+(?:ed|able)\b| (?:be|due|open|free)\b)/g;
const CONDITION = /,? (?:unless|provided that|as long as|only if|except) [^.,;\n]+(?=\.)/g;

const over = ({ start, end }: Token, text: string): Edit => ({ start, end, text });
const shapeOf = ({ text }: Token): string => text.replace(/\d[\d,.]*/g, "0").replace(/\p{L}+/gu, "a");

/** `amount` in the dress of the figure that it replaces. */
function dressed({ text }: Token, amount: number): string {
  const places = /\.(\d+)/.exec(text)?.[1]?.length ?? 0;
  const style = { minimumFractionDigits: places, useGrouping: text.includes(",") || text.includes("$") };
  return text.replace(/\d(?:[\d,.]*\d)?/, amount.toLocaleString("en-US", style));
}

/** Another row's cell, or another value of the same kind from a passage or from the draft itself. */
function rivalValues(token: Token, tokens: readonly Token[], { parts, bearing }: Reading): Edit[] {
  const holders = bearing.matcher.of(token).filter(({ affinity }) => affinity === AFFINITY.same);
  if (!token.isValue || token.bound || holders.length === 0 || !/\d/.test(token.text)) return [];
  const isOther = (other: Token): boolean =>
    other.kind === token.kind && !holders.some((one) => one.token.key === other.key);
  const inDraft = tokens.filter(
    (other) => isOther(other) && other.key !== token.key && shapeOf(other) === shapeOf(token),
  );
  const beside = parts.filter((part) => holders.some((one) => one.part.field === part.field));
  const inEvidence = [...new Set(beside.flatMap(({ words }) => words.flatMap((word) => word.token ?? [])))].filter(
    isOther,
  );
  const respelled = inEvidence.flatMap(({ quantity, text }) => {
    if (!token.quantity) return token.kind === "id" ? text : [];
    const isPlain =
      !token.quantity.scale && !token.quantity.ordinal && !quantity?.scale && Number(quantity?.amount) > 0;
    const isAlike = !quantity?.unit || quantity.unit === token.quantity.unit;
    return isPlain && isAlike ? dressed(token, Number(quantity?.amount)) : [];
  });
  return [...inDraft.map(({ text }) => text), ...respelled].map((text) => over(token, text));
}

/** A name or a status from another row of its column. */
function rivalCells(draft: string, { parts }: Reading, bindings: readonly Binding[]): Edit[] {
  const cells = parts.filter(({ field, words }) => field?.kind === "text" && words.length > 0 && words.length < 5);
  const textOf = (part: (typeof cells)[number]): string => part.words.map(spelled).join("").trim();
  return cells.flatMap((cell) => {
    const text = textOf(cell);
    const start = draft.indexOf(text);
    const isBound = bindings.some((binding) => binding.start === start);
    const hasFigure = /\d/.test(draft.slice(start + text.length).split(/[.\n] /)[0] ?? "");
    if (!isBound || !hasFigure || text.length < 4) return [];
    const others = cells.filter(
      (other) => other.field === cell.field && textOf(other) !== text && textOf(other) !== "null",
    );
    return others.map((other) => ({ start, end: start + text.length, text: textOf(other) }));
  });
}

/** One list for each kind of slip that the draft has room for. */
export function furtherSlips(draft: string, reading: Reading, bindings: readonly Binding[]): Edit[][] {
  const stated = reading.draft.statements.filter(({ framing, text }) => !framing && !text.endsWith("?"));
  const tokens = stated.flatMap((statement) => statement.tokens.filter(({ start }) => start >= statement.start));
  const isStated = ({ start }: Edit): boolean =>
    stated.some(
      (one) => one.start <= start && start < one.end && one.tokens.some((token) => reading.bearing.votesOf(token).size),
    );
  const replacing = (pattern: RegExp, by: (match: RegExpExecArray) => string): Edit[] =>
    [...draft.matchAll(pattern)].map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      text: by(match),
    }));
  const opposites = tokens.flatMap((token) => {
    const pair = OPPOSITES.find((words) => words.includes(token.text));
    const isGrammar = ["with", "up", "over", "under", "down", "all", "some", "last"].includes(token.text);
    return pair && (!isGrammar || token.absorbed)
      ? over(token, pair.find((word) => word !== token.text) as string)
      : [];
  });
  const values = tokens.flatMap((token) => rivalValues(token, tokens, reading));
  return [
    values,
    values,
    rivalCells(draft, reading, bindings),
    opposites,
    replacing(NEGATED, ([, verb, can]) => verb ?? can ?? "will"),
    replacing(AFFIRMED, ([verb]) =>
      verb === "can" ? "can't" : verb === "will" ? "won't" : `${verb}${draft.length % 2 ? " not" : "n't"}`,
    ),
    replacing(CONDITION, () => ""),
  ]
    .map((edits) => edits.filter((edit) => isStated(edit) && edit.text !== draft.slice(edit.start, edit.end)))
    .filter((edits) => edits.length > 0);
}
