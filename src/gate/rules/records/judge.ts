import type { BoundClaim } from "../../binding/records/claim.js";
import { Discourse, isConstraint } from "../../binding/records/discourse.js";
import { cutFrames } from "../../binding/records/frames.js";
import { type Mention, Parse, REACH, type Surroundings } from "../../binding/records/mention.js";
import { findMentions } from "../../binding/records/read.js";
import type { Records } from "../../binding/records/records.js";
import type { Statement } from "../../draft/statements.js";
import type { Cited } from "../../evidence/citations.js";
import type { Reading } from "../../findings.js";
import type { Token } from "../../values/token.js";
import { bind } from "./claims/bind.js";
import { claimOf } from "./claims/claim-of.js";
import { setScope } from "./claims/lead-in.js";
import { readingOf } from "./claims/reading.js";
import { checkColumns } from "./columns/check.js";
import { checkDenials } from "./denial.js";
import { checkNames } from "./names.js";
import { checkRelatingWords } from "./relating-words.js";
import { checkRoles } from "./roles/check.js";
import { checkStanding } from "./standing.js";
import { checkScope } from "./widened-scope.js";

const LONGEST_QUESTION = 150;
const WEIGHT = { parent: 0.25, previous: 0.06, question: 0.08 } as const;
const SMALL_NUMBER = /^\d{1,4}$/;

function askedAbout(question: readonly Token[], records: Records): Mention[] {
  if (question.length === 0 || records.relations.every(({ rows }) => rows.length <= 1)) return [];
  const asked = new Parse({ tokens: question.slice(-LONGEST_QUESTION), leads: true }, records, []);
  findMentions(asked);
  return cutFrames(asked).length === 1 ? asked.mentions.filter(isConstraint) : [];
}

/** Where a small number failed in a way that reading it otherwise could mend. */
function doubtfulNumbers({ tokens }: Statement, { findings }: Reading): Set<number> {
  const failed = new Set<number>();
  for (const finding of findings) if (finding.class !== "misattributed-value") failed.add(finding.start);
  const doubtful = new Set<number>();
  for (const [at, { start, key, quantity }] of tokens.entries())
    if (failed.has(start) && SMALL_NUMBER.test(key) && !quantity?.unit) doubtful.add(at);
  return doubtful;
}

/** Judges a draft's statements, in order, against tables and JSON. */
export class RecordJudge {
  private readonly discourse: Discourse;
  private previous: Statement | undefined;

  constructor(
    private readonly records: Records,
    private readonly question: readonly Token[],
  ) {
    this.discourse = new Discourse(() => askedAbout(question, records));
  }

  /** A small number may count rows or repeat a cell. The likelier reading is tried first, and the other if it fails. */
  read(statement: Statement, cited: readonly Cited[]): Reading {
    const undo = this.discourse.checkpoint();
    const surroundings = this.surroundings(statement);
    const attempt = (reread?: ReadonlySet<number>): Reading => {
      undo();
      return this.judge(statement, new Parse(statement, this.records, surroundings, reread), cited);
    };
    this.previous = statement;
    const first = attempt();
    if (first.findings.length === 0) return first;
    const doubtful = doubtfulNumbers(statement, first);
    if (doubtful.size === 0) return first;
    const second = attempt(doubtful);
    // The first reading is made again so that later statements follow on from it.
    return second.findings.length === 0 ? second : attempt();
  }

  private judge(statement: Statement, parse: Parse, cited: readonly Cited[]): Reading {
    const { discourse } = this;
    findMentions(parse);
    const frames = cutFrames(parse);
    checkNames(parse);
    const claims: BoundClaim[] = [];
    for (const frame of frames) {
      const claim = bind(claimOf({ statement, parse, discourse, frame }, frame === frames[0]), frames, cited);
      if (claim) claims.push(claim);
    }
    checkColumns(claims);
    for (const claim of claims) {
      checkRoles(claim);
      checkDenials(claim);
      checkStanding(claim);
      checkScope(claim);
    }
    const borneOut = claims.length === frames.length ? checkRelatingWords(claims, parse) : [];
    if (statement.leads) setScope(discourse, statement, parse, claims);
    return readingOf(parse, claims, borneOut);
  }

  private surroundings(statement: Statement): Surroundings {
    const around: Surroundings[number][] = [{ tokens: this.question, weight: WEIGHT.question }];
    for (let { parent } = statement; parent; parent = parent.parent)
      around.push({ tokens: parent.tokens.slice(-REACH), weight: WEIGHT.parent });
    if (this.previous && this.previous !== statement.parent)
      around.push({ tokens: this.previous.tokens, weight: WEIGHT.previous });
    return around;
  }
}
