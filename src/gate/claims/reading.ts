import type { Addressing } from "../crosstab/address.js";
import type { Statement } from "../draft/statements.js";
import type { Cited } from "../evidence/citations.js";
import type { Facts, FieldTerm, SentenceTerm } from "../evidence/facts.js";
import type { Hit } from "../evidence/word-index.js";
import type { Qualifier } from "../rulebook/common.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { hasKey } from "../values/token-queries.js";
import { findHits } from "./alignment.js";
import type { AtomicClaim, Link } from "./claim.js";
import { findLabels } from "./labels.js";
import type { Frame, Mention } from "./mention.js";

/** What a statement stands among. */
export interface Context {
  readonly facts: Facts;
  readonly question?: Reading | undefined;
  /** The question that asks how many, read as a statement. */
  readonly counting?: Reading | undefined;
  /** The heading, lead-in or list item that it stands under. */
  readonly parent?: Reading | undefined;
  readonly previous?: Reading | undefined;
  readonly following?: Statement | undefined;
  readonly cited: readonly Cited[];
}

/** One statement, as claims about the evidence. Its lists by token are indexed by the token's `at`. */
export class Reading {
  readonly tokens: readonly Token[];
  readonly facts: Facts;
  /** By token: the columns whose names it answers to. */
  readonly labels: (readonly Hit<FieldTerm>[])[];
  /** The tokens that answer to any. */
  readonly labelWords: readonly Token[];
  /** It pairs two lists with "respectively". */
  readonly isRespective: boolean;
  /** By token: its uses in passages. */
  readonly hits: readonly (readonly Hit<SentenceTerm>[])[];
  /** The words that say what was counted, or what there was none of. */
  readonly counted: Token[] = [];
  /** By token: its word in a passage. */
  readonly links: (Link | undefined)[] = [];
  /** By token: whether a claim answers for it, or the evidence has it. */
  readonly accounted: boolean[];
  readonly mentions: Mention[] = [];
  /** The rows of which each of its comparisons is true, for counting them. */
  readonly filters: Mention[] = [];
  /** By phrase: the rows that it is about. */
  readonly frames: (readonly Frame[])[] = [];
  /** The rows that a pronoun after it would mean. */
  open: readonly Frame[] = [];
  /** What the headings and lead-ins above it say of all its rows. */
  scope: readonly Mention[] = [];
  /** The cells of printed tables that its words name. */
  addressing: Addressing | undefined;
  readonly claims: AtomicClaim[] = [];

  constructor(
    readonly statement: Statement,
    readonly context: Context,
  ) {
    this.tokens = statement.tokens;
    this.facts = context.facts;
    this.labels = findLabels(statement.tokens, context.facts);
    this.labelWords = statement.tokens.filter((_, at) => this.labels[at]?.length);
    this.isRespective = hasKey(statement.tokens, "respectively");
    this.hits = findHits(statement.tokens, context.facts);
    this.accounted = statement.tokens.map(() => false);
  }

  clauseOf({ clause }: Token): Clause {
    return this.statement.clauses[clause] as Clause;
  }

  mentionsIn(clause: number): Mention[] {
    return this.mentions.filter(({ first }) => first.clause === clause);
  }

  /** Whether it, or what it stands under, says "estimated" or the like in some way. */
  says(qualifier: Qualifier, inSoManyWords = false): boolean {
    const isSaid = ({ word }: Token): boolean =>
      inSoManyWords ? word?.qualifier === qualifier : word?.says.includes(qualifier) === true;
    return this.tokens.some(isSaid) || this.context.parent?.says(qualifier, inSoManyWords) === true;
  }
}
