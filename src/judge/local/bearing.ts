/** How much each row or sentence of the evidence bears on a word of the draft, going by the words around it. */
import type { Statement } from "../../gate/draft/statements.js";
import { AFFINITY } from "../../gate/rulebook/affinity.js";
import type { Token } from "../../gate/values/token.js";
import type { Matcher } from "./matches.js";
import { type Entry, lineOf, type Part } from "./parts.js";

/** What a word counts for, by where it stands from the one in question. The model was trained with these. */
const WEIGHT = { otherClause: 0.5, heading: 0.4, sentenceBefore: 0.12, question: 0.1, loose: 0.5, name: 1.5 } as const;
/** So many tokens away, a word counts half. */
const HALVING = 6;
const NEARLY_BEST = 0.8;

export type Scores<Key> = Map<Key, number>;

export function add<Key>(scores: Scores<Key>, key: Key, amount: number): void {
  scores.set(key, (scores.get(key) ?? 0) + amount);
}

export class Bearing {
  private readonly votes = new Map<Token, Scores<Entry>>();

  constructor(
    readonly matcher: Matcher,
    private readonly statements: readonly Statement[],
    private readonly question: readonly Token[],
  ) {}

  /** A word has one vote, shared among the entries that have it. */
  votesOf(token: Token): Scores<Entry> {
    const known = this.votes.get(token);
    if (known) return known;
    const votes: Scores<Entry> = new Map();
    for (const { part, affinity } of this.matcher.of(token)) {
      const vote = (affinity >= AFFINITY.kin ? 1 : WEIGHT.loose) * (token.isValue || token.capital ? WEIGHT.name : 1);
      if (part.kind !== "question") votes.set(part.entry, Math.max(vote, votes.get(part.entry) ?? 0));
    }
    for (const [entry, vote] of votes) votes.set(entry, vote / votes.size);
    this.votes.set(token, votes);
    return votes;
  }

  /** Blind to `token` itself, so that a wrong value cannot choose the row that suits it. */
  scores(statement: Statement, token?: Token): Scores<Entry> {
    const own: Scores<Entry> = new Map();
    const count = (voter: Token, weight: number): void => {
      for (const [entry, vote] of this.votesOf(voter)) add(own, entry, vote * weight);
    };
    for (const other of statement.tokens) {
      const distance = token ? Math.abs(other.at - token.at) : 0;
      const weight = (token && other.clause !== token.clause ? WEIGHT.otherClause : 1) / (1 + distance / HALVING);
      if (other !== token) count(other, weight);
    }
    const before = this.statements[this.statements.indexOf(statement) - 1];
    for (const other of statement.parent?.tokens ?? []) count(other, WEIGHT.heading);
    for (const other of before?.tokens ?? []) count(other, WEIGHT.sentenceBefore);
    for (const other of this.question) count(other, WEIGHT.question);
    const inherited = (entry: Entry): number => lineOf(entry).reduce((sum, one) => sum + (own.get(one) ?? 0), 0);
    return new Map([...own.keys()].map((entry) => [entry, inherited(entry)]));
  }

  /** The entries that a word seems to be about, with those that hold them. */
  focus(statement: Statement, token: Token | undefined): Set<Entry> {
    const scores = [...this.scores(statement, token)];
    const top = scores.reduce((most, [, score]) => Math.max(most, score), 0);
    return new Set(scores.flatMap(([entry, score]) => (score >= top * NEARLY_BEST ? lineOf(entry) : [])));
  }

  /** How much of a statement each part has, a rare word counting for more. */
  coverage(statement: Statement): Scores<Part> {
    const scores: Scores<Part> = new Map();
    for (const token of statement.tokens) {
      const parts = new Set(this.matcher.of(token).map(({ part }) => part));
      for (const part of parts) add(scores, part, (token.isValue ? WEIGHT.name : 1) / Math.sqrt(parts.size));
    }
    return scores;
  }
}
