/** What in the evidence speaks for a word of the draft, and how closely. */
import { hasRow } from "../../claims/mention.js";
import type { Field } from "../../evidence/relation.js";
import { termAffinity } from "../../evidence/word-index.js";
import { AFFINITY, type Affinity } from "../../rulebook/affinity.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { cellsAbout } from "../status.js";

export type Support = readonly [source: string, affinity: Affinity];

/** The sources in which a word's own form settles it. */
const FIRM: ReadonlySet<string> = new Set(["cell", "own label", "flag", "sentence"]);

/** A column's own word, where the statement speaks of that column. */
const LABELS: ReadonlySet<string> = new Set(["near label", "column"]);

/** "Unpaid" is as plain as "paid", and its denial has a check of its own. */
export const isFirm = ({ word, negator }: Token, [source, affinity]: Support): boolean =>
  (affinity === AFFINITY.same && LABELS.has(source)) ||
  (FIRM.has(source) &&
    (affinity >= AFFINITY.kin || (affinity === AFFINITY.opposite && (word?.negates ?? negator) !== undefined)));

/** The cell or the passage that a claim has bound it to, and the columns that it names. The closest come first. */
export function boundSupports(token: Token, { reading, cells }: Ledger): Support[] {
  const supports: Support[] = [];
  const link = reading.links[token.at];
  if (link) {
    const isHome = reading.claims.some(
      (claim) =>
        claim.kind === "restatement" && claim.clause.index === token.clause && claim.sentence === link.sentence,
    );
    supports.push([isHome ? "sentence" : "other sentence", link.affinity]);
  } else if (reading.links.some((one) => one?.sentence.passage.heading.some(({ key }) => key === token.key)))
    supports.push(["sentence", AFFINITY.same]);
  const mention = reading.mentions.find(({ tokens }) => tokens.includes(token));
  const cell = mention?.kind === "name" ? cells.find((one) => one.token === mention.first) : undefined;
  if (mention && cell) {
    const { said = [], entry } = mention.options.find(({ field }) => field === cell.field) ?? {};
    const word = said[mention.tokens.indexOf(token)];
    const isWhole = said.length === entry?.words.length || token.capital;
    supports.push([isWhole ? "cell" : "part of a cell", (word && termAffinity(token, word)) || AFFINITY.synonym]);
  }
  const sourceOf = (field: Field): string => {
    if (cells.some((one) => one.field === field && one.token.phrase === token.phrase)) return "own label";
    if (mention?.kind === "state" && mention.isIn(field)) return field.kind === "boolean" ? "flag" : "column";
    return cells.some((one) => one.field === field) ? "near label" : "far label";
  };
  for (const { owner, affinity } of reading.labels[token.at] ?? []) supports.push([sourceOf(owner.field), affinity]);
  return supports;
}

/** Wherever else the evidence or the question has it. */
export function looseSupports(token: Token, { reading }: Ledger): Support[] {
  const { facts, context, links, hits } = reading;
  const supports: Support[] = [];
  for (const { owner, affinity } of facts.scope.find(token))
    supports.push([owner.isArgument ? "argument" : "title", affinity]);
  const inCells = facts.cells.words.find(token);
  const about = inCells.length > 0 ? cellsAbout(token, reading) : [];
  for (const { owner, affinity } of inCells) {
    const isOwn = about.some(({ field, row }) => field === owner.entry.field && hasRow(owner.entry.rows, row));
    supports.push([isOwn ? "row's cell" : "far cell", affinity]);
  }
  for (const { affinity } of (!links[token.at] && hits[token.at]) || []) supports.push(["far passage", affinity]);
  if (context.question?.tokens.some((other) => other.word && termAffinity(token, other) >= AFFINITY.synonym))
    supports.push(["question", AFFINITY.synonym]);
  return supports;
}
