import { type BoundClaim, constraintsOf, namesOneRow, type RecordClaim } from "../../binding/records/claim.js";
import { Discourse, isConstraint, type RowSet } from "../../binding/records/discourse.js";
import { labelsAValue } from "../../binding/records/flag-mentions.js";
import { conflict, cutFrames, type Frame, isPeriod } from "../../binding/records/frames.js";
import {
  givenRows,
  type Mention,
  type Option,
  Parse,
  REACH,
  type Surroundings,
} from "../../binding/records/mention.js";
import { SWITCHES } from "../../binding/records/negation.js";
import { findMentions } from "../../binding/records/read.js";
import type { Records } from "../../binding/records/records.js";
import { isScopeWord, restatesScope } from "../../binding/records/scope-values.js";
import { type Selection, select } from "../../binding/records/select.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import type { Statement } from "../../draft/statements.js";
import type { Cited } from "../../evidence/citations.js";
import type { Reading, Trace } from "../../findings.js";
import { HONORIFICS, VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { isPredicate } from "../predicate.js";
import { selectCited } from "./citation.js";
import { checkColumns } from "./column.js";
import { checkComparison } from "./comparison.js";
import { checkDenials } from "./denial.js";
import { CHANGES, checkDirection } from "./direction.js";
import { reportMisattribution } from "./misattribution.js";
import { checkNames } from "./names.js";
import { checkOnly } from "./only.js";
import { checkQuantifier } from "./quantifier.js";
import { checkRoles } from "./role.js";
import { countedRelations, isAboutShownRows } from "./sets.js";
import { checkStanding } from "./standing.js";
import { checkSubject } from "./subject.js";
import { checkPlace, checkSuperlative, topRows } from "./superlative.js";
import { checkTally } from "./tally.js";

const REASONS = wordSet("reason cause error message note notes comment");
const LONGEST_QUESTION = 150;
const WHOLES = wordSet("total gross balance grand sum due");
const WEIGHT = { parent: 0.25, previous: 0.06, question: 0.08 } as const;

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
    const failed = new Set(first.findings.map(({ start }) => start));
    const mayReread = (start: number): boolean =>
      first.findings.some((one) => one.start === start && one.class !== "misattributed-value");
    const doubtful = statement.tokens.flatMap((token, at) =>
      failed.has(token.start) && /^\d{1,4}$/.test(token.key) && !token.quantity?.unit && mayReread(token.start)
        ? at
        : [],
    );
    if (doubtful.length === 0) return first;
    const second = attempt(new Set(doubtful));
    return second.findings.length === 0 ? second : attempt();
  }

  private judge(statement: Statement, parse: Parse, cited: readonly Cited[]): Reading {
    findMentions(parse);
    const frames = cutFrames(parse);
    checkNames(parse);
    const claims = frames.flatMap((frame) => this.bind(statement, parse, frame, frames, cited) ?? []);
    checkColumns(claims);
    for (const claim of claims) {
      checkRoles(claim);
      checkDenials(claim);
      checkStanding(claim);
    }
    const factual = new Set(parse.absences.map((at) => parse.tokens[at]?.phrase ?? 0));
    if (claims.length === frames.length)
      for (const at of checkRelatingWords(claims, parse)) factual.add(parse.tokens[at]?.phrase ?? 0);
    for (const claim of claims) for (const { token } of factsOf(claim)) factual.add(token.phrase);
    if (statement.leads) this.setScope(statement, parse, claims);
    return {
      findings: parse.findings,
      traces: claims.flatMap(tracesOf),
      known: parse.tokens.map((_, at) => isKnown(parse, at)),
      factual,
      rows: rowsInView(claims),
    };
  }

  private surroundings(statement: Statement): Surroundings {
    const around: { tokens: readonly Token[]; weight: number }[] = [{ tokens: this.question, weight: WEIGHT.question }];
    for (let { parent } = statement; parent; parent = parent.parent)
      around.push({ tokens: parent.tokens.slice(-REACH), weight: WEIGHT.parent });
    if (this.previous && this.previous !== statement.parent)
      around.push({ tokens: this.previous.tokens, weight: WEIGHT.previous });
    return around;
  }

  private setScope(statement: Statement, parse: Parse, claims: readonly BoundClaim[]): void {
    const last = claims.at(-1);
    const isSingle = last !== undefined && (claims.length === 1 || last.aboutSet.length > 0);
    const said = isSingle
      ? [...(statement.block.kind === "heading" ? [] : last.inherited), ...last.stated].filter(
          (mention) => mention.kind !== "presence" || mention.negated,
        )
      : [];
    for (const mention of isSingle ? last.stated : []) mention.restatesScope = restatesScope(parse, mention.first);
    const isWhole =
      last?.aboutSet.filter(({ kind }) => kind === "tally").length === 1 &&
      last.aboutSet[0]?.token.quantity === undefined;
    this.discourse.setScope(statement, [
      ...(last?.scope ?? this.discourse.scopeFor(statement, [], this.records)),
      ...(isWhole ? [] : said),
    ]);
    this.discourse.focus = [];
  }

  private claimOf(statement: Statement, parse: Parse, frame: Frame, isFirst: boolean): RecordClaim {
    const { discourse } = this;
    const own = [...frame.own, ...frame.shared].filter((mention) => !isPopulation(parse, mention));
    const stated = own.filter(isConstraint);
    const isAside = statement.framing !== undefined;
    const scope = isAside ? [] : discourse.scopeFor(statement, stated, this.records);
    const inherited =
      isAside || (statement.block.kind === "heading" && isFirst)
        ? []
        : discourse.inherit(parse, frame, statement, isFirst, scope);
    const isOneRow = [...stated, ...inherited].some(
      (mention) => namesOneRow(mention) && mention.options.some(({ relation }) => relation.rows.length > 1),
    );
    // "Both A and B are late" quantifies nothing that its frames do not already say.
    const isIdle = (mention: Mention): boolean =>
      mention.kind === "quantifier" &&
      mention.token.role === "universal" &&
      ((isOneRow && stated.some(namesOneRow)) ||
        (stated.length > 1 &&
          stated.every(({ options }) =>
            options.every(({ relation }) => !relation.parent && relation.item.kind === "json"),
          )) ||
        (mention.token.key === "both" &&
          parse
            .around(mention.first, "clause")
            .some(
              (at) =>
                at > mention.first &&
                at - mention.first <= 6 &&
                parse.key(at) === "and" &&
                !parse.tokens.slice(mention.first, at).some(({ role }) => role === "copula" || role === "auxiliary"),
            )));
    if (saysTheSame(parse, frame))
      inherited.push(
        ...discourse.focus.filter(
          (mention) => !own.some((name) => conflict(name, mention)) && !inherited.includes(mention),
        ),
      );
    // "There are two" counts what was asked about.
    const isBareCount =
      own.length === 1 &&
      own[0]?.kind === "tally" &&
      scope.length + inherited.length === 0 &&
      (countedWords(parse, own[0].first).length === 0 ||
        parse.tokens.some(
          ({ key }, at) => /^(?:do|does|did|is|are|was|were|has|have)$/.test(key) && !parse.tokens[at + 1]?.word,
        ));
    if (isBareCount && discourse.spoken.length === 0) inherited.push(...discourse.asked);
    return {
      statement,
      parse,
      discourse,
      frame,
      stated,
      scope,
      inherited,
      aboutSet: own.filter((mention) => !isConstraint(mention) && !isIdle(mention)),
    };
  }

  private bind(
    statement: Statement,
    parse: Parse,
    frame: Frame,
    frames: readonly Frame[],
    cited: readonly Cited[],
  ): BoundClaim | undefined {
    let claim = this.claimOf(statement, parse, frame, frame === frames[0]);
    if (countsWhatFollows(claim, frames)) claim = { ...claim, aboutSet: [], isAnyRow: true };
    const { discourse } = this;
    const { stated, aboutSet } = claim;
    if (stated.length + aboutSet.length === 0)
      return {
        ...claim,
        selection: select(constraintsOf(claim), this.records) ?? { rows: new Map(), chosen: new Map() },
      };
    const extreme = aboutSet.find(({ kind }) => kind === "extreme");
    const isCounted =
      aboutSet.some(({ kind }) => kind !== "extreme") && stated.every(({ options }) => options.length > 0);
    const implied = impliedRow(claim, frames);
    if (implied) claim = { ...claim, inherited: [implied] };
    else if (isStartOfChange(claim))
      claim = {
        ...claim,
        inherited: claim.inherited.filter(
          (mention) => mention.kind === "text" && mention.token.capital && !isPeriod(mention) && !namesOneRow(mention),
        ),
        isAnyRow: true,
      };
    const selection = isCounted && !extreme ? this.selectSet(claim) : this.selectRecord(claim, extreme);
    if (!statement.framing)
      discourse.focus = [...claim.inherited, ...[...frame.own, ...frame.shared].filter(isConstraint)].filter(
        ({ options }) => options.length > 0,
      );
    if (!selection) return undefined;
    let bound: BoundClaim = { ...claim, selection };
    if (cited.length > 0) bound = this.narrowToCited(bound, cited, isCounted);
    if (extreme)
      this.rank(
        bound,
        extreme,
        frames.filter(({ own, shared }) => own.includes(extreme) || shared.includes(extreme)).length,
      );
    else this.continueRanking(bound);
    for (const other of aboutSet) if (other.kind === "extreme" && other !== extreme) checkSuperlative(bound, other, 1);
    if (!isCounted && !claim.isAnyRow)
      checkSubject(
        bound,
        cited.some(({ row }) => row !== undefined),
      );
    for (const [relation, rows] of statement.framing ? [] : bound.selection.rows) {
      discourse.noteRows({ relation, rows }, statement.block.paragraph, isCounted);
      if (extreme && rows.length === 1 && !stated.some(namesOneRow))
        discourse.focus = [givenRows(relation, rows, extreme), ...discourse.focus];
    }
    return bound;
  }

  private selectRecord(claim: RecordClaim, extreme: Mention | undefined): Selection | undefined {
    const constraints = constraintsOf(claim);
    const [relation] =
      extreme && !constraints.some(({ options }) => options.some((option) => option.relation.rows.length > 1))
        ? countedRelations(claim, claim.parse.around(extreme.first, "phrase"))
        : [];
    const selection = select(
      relation && extreme ? [...constraints, givenRows(relation, relation.allRows, extreme)] : constraints,
      this.records,
    );
    if (!selection) reportMisattribution(claim);
    return selection;
  }

  private selectSet(claim: RecordClaim): Selection | undefined {
    const [tally, whole] = claim.aboutSet.filter(({ kind }) => kind === "tally");
    const set: RowSet | undefined = tally
      ? checkTally(claim, whole ? [tally, whole] : [tally])
      : checkQuantifier(claim, claim.aboutSet[0] as Mention);
    if (!set) return undefined;
    const optionIn = (mention: Mention): Option =>
      mention.options.find(({ relation }) => relation === set.relation) ?? (mention.options[0] as Option);
    return {
      rows: new Map([[set.relation, set.rows]]),
      chosen: new Map(claim.stated.map((mention) => [mention, optionIn(mention)])),
    };
  }

  private narrowToCited(claim: BoundClaim, cited: readonly Cited[], isCounted: boolean): BoundClaim {
    const isInCited = [...claim.selection.rows.keys()].some((relation) =>
      cited.some(({ item }) => item === relation.item),
    );
    const selection =
      isCounted || claim.stated.length === 0 ? (isInCited ? claim.selection : undefined) : selectCited(claim, cited);
    if (selection) return { ...claim, selection };
    const [relation] = claim.selection.rows.keys();
    const mention = (claim.stated.at(-1) ?? claim.aboutSet[0]) as Mention;
    claim.parse.report(
      "wrong-citation",
      mention,
      () => `This is in ${relation?.item.id}, but not in what the sentence cites.`,
    );
    return claim;
  }

  private rank(claim: BoundClaim, extreme: Mention, frames: number): void {
    const { parse, discourse } = claim;
    const tally = claim.aboutSet.find(({ kind, first }) => kind === "tally" && Math.abs(first - extreme.first) <= 2);
    const isHeader = claim.statement.leads && !claim.stated.some(namesOneRow);
    const count = tally ? Number(tally.token.key) : frames;
    const ranking = checkSuperlative(claim, extreme, count);
    for (const other of claim.aboutSet) {
      const isSize =
        other.kind === "tally" &&
        other !== tally &&
        ((ranking?.rows.length === Number(other.token.key) &&
          (ranking.field.relation.envelope.complete || isAboutShownRows(parse, other.first))) ||
          ranking?.field.relation.envelope.total === Number(other.token.key));
      if (ranking && other.kind === "tally" && other !== tally && !isSize)
        parse.report("false-tally", other, () => `There are ${ranking.rows.length} rows.`);
    }
    if (!ranking) return;
    discourse.ranking = ranking;
    if (tally && count > ranking.rows.length)
      parse.report("false-tally", tally, () => `There are only ${ranking.rows.length} rows.`);
    else if (isHeader) claim.selection.rows.set(ranking.field.relation, tally ? topRows(ranking, count) : ranking.rows);
  }

  private continueRanking(claim: BoundClaim): void {
    const { parse, frame, discourse } = claim;
    const { ranking } = discourse;
    const [first] = frame.own;
    if (
      !ranking ||
      !first ||
      ranking.ranks.size === 0 ||
      !claim.selection.rows.get(ranking.field.relation)?.some((row) => ranking.ranks.has(row)) ||
      !frame.own.some(namesOneRow)
    )
      return;
    const opening = parse.tokens.slice(frame.from, first.first);
    const isNext =
      opening.some(({ key }) => key === "followed" || key === "then") ||
      parse
        .around(first.first, "phrase")
        .some((at) => /^(?:next|follows)$/.test(parse.key(at)) && !parse.tokens[at + 1]?.isContent);
    const isListed =
      frame.from > 0 &&
      parse.tokens.slice(0, frame.from).some(({ key }) => key === "followed") &&
      first.token.clause === parse.tokens[frame.from - 1]?.clause;
    if (isNext || isListed) checkPlace(claim, first, ranking, ranking.place, ranking.place + 1);
  }
}

/** The "two" of "the larger of the two" only says how many rows are being compared. */
function isPopulation(parse: Parse, { kind, first, token }: Mention): boolean {
  const isCompared =
    kind === "tally" &&
    parse.key(first - 2) === "of" &&
    parse.tokens.slice(Math.max(0, first - 6), first).some(({ role }) => role === "higher" || role === "lower");
  return isCompared && parse.records.relations.some(({ rows }) => rows.length === Number(token.key));
}

/** The "from 18" of "rose from 18 to 24" is in another row of a series than the one in view. */
function isStartOfChange({ parse, stated, inherited, scope }: RecordClaim): boolean {
  const isChange = parse.tokens.some(({ role }) => role === "rise" || role === "fall");
  const isSeries = stated.every(
    ({ kind, first, options }) =>
      kind === "value" &&
      /^(?:from|to)$/.test(parse.key(first - 1)) &&
      options.every(({ relation }) =>
        relation.fields.slice(0, 2).some((field) => field.kind === "date" || field.kind === "time"),
      ),
  );
  return isChange && isSeries && stated.length > 0 && !select([...scope, ...inherited, ...stated], parse.records);
}

/** The row that bare figures belong to in "15% against 13%", and in "their dates are May 1 and May 20". */
function impliedRow({ parse, frame, stated, discourse }: RecordClaim, frames: readonly Frame[]): Mention | undefined {
  const [first] = stated;
  const relation = first?.options[0]?.relation;
  const pointer = parse.tokens.findIndex(
    ({ key }, at) =>
      at >= frame.from && at < (first?.first ?? 0) && /^(?:former|latter)$/.test(key) && parse.key(at - 1) === "the",
  );
  if (pointer >= 0 && first && frames[0] === frame) discourse.inTurn = discourse.recent(2)?.rows.toReversed();
  const pointed = pointer >= 0 ? discourse.inTurn?.[Number(parse.key(pointer) === "latter")] : undefined;
  if (first && relation && pointed !== undefined) {
    parse.used[pointer] = true;
    return givenRows(relation, [pointed], first);
  }
  if (!first || !relation || frame.own.some(({ kind, names, token }) => kind !== "value" || (names && token.quantity)))
    return undefined;
  const index = frames.indexOf(frame);
  const isPlural =
    /^(?:their|they|theirs)$/.test(parse.key(0)) &&
    frames.length > 1 &&
    frames.every(({ own }) => own.length === frame.own.length);
  if (isPlural && index === 0)
    discourse.inTurn = discourse
      .recent(frames.length)
      ?.rows.toSorted((a, b) => discourse.lastSpokenAt(a) - discourse.lastSpokenAt(b));
  const row = isPlural && discourse.inTurn?.length === frames.length ? discourse.inTurn[index] : undefined;
  if (row !== undefined) return givenRows(relation, [row], first);
  const isSetAgainst =
    index > 0 &&
    /^(?:versus|vs|against)$/.test(parse.key(frame.from)) &&
    frames[index - 1]?.own.some((other) => conflict(other, first));
  const current = discourse.spoken.at(-1)?.row;
  const other =
    relation.rows.length === 2
      ? 1 - (current ?? 0)
      : discourse.spoken.findLast((entry) => entry.relation === relation && entry.row !== current)?.row;
  return isSetAgainst && current !== undefined && other !== undefined ? givenRows(relation, [other], first) : undefined;
}

/** "Just one: route R5" counts the rows that it goes on to name. */
function countsWhatFollows({ parse, frame, stated, aboutSet }: RecordClaim, frames: readonly Frame[]): boolean {
  const [tally] = aboutSet;
  const next = frames.slice(frames.indexOf(frame) + 1);
  const named = next.filter(({ own }) => own.some(namesOneRow));
  const colon = parse.tokens.findIndex(({ key }, at) => key === ":" && at > (tally?.first ?? 0));
  const saysMore =
    parse.tokens
      .slice((tally?.first ?? 0) + 1, colon)
      .some((token, at) => token.isContent && looksLikeVerb(parse.tokens, (tally?.first ?? 0) + 1 + at)) ||
    (stated.length > 0 && !/^(?:by|and|with|also)$/.test(parse.key((tally?.first ?? 0) - 1)));
  return (
    aboutSet.length === 1 &&
    tally?.kind === "tally" &&
    colon > 0 &&
    !saysMore &&
    named.length === Number(tally.token.key) &&
    countedWords(parse, tally.first).length === stated.length * 2
  );
}

function askedAbout(question: readonly Token[], records: Records): Mention[] {
  if (question.length === 0 || records.relations.every(({ rows }) => rows.length <= 1)) return [];
  const asked = new Parse({ tokens: question.slice(-LONGEST_QUESTION), leads: true }, records, []);
  findMentions(asked);
  return cutFrames(asked).length === 1 ? asked.mentions.filter(isConstraint) : [];
}

/** "As is Kelby" and "Kelby is too" say of their subject what was last said of another. */
function saysTheSame(parse: Parse, { own }: Frame): boolean {
  const [name] = own;
  if (!name || own.length > 1) return false;
  const isInverted =
    VERBAL_ROLES.has(parse.tokens[name.first - 1]?.role) && /^(?:as|so)$/.test(parse.key(name.first - 2));
  return (
    isInverted ||
    [1, 2].some(
      (ahead) =>
        /^(?:too|also|likewise)$/.test(parse.key(name.last + ahead)) && !parse.tokens[name.last + ahead + 1]?.word,
    )
  );
}

/** Words that relate cells to each other. Returns where one was borne out. */
function checkRelatingWords(claims: readonly BoundClaim[], parse: Parse): number[] {
  const checked: number[] = [];
  for (const [at, token] of parse.tokens.entries()) {
    const { role } = token;
    checkJoiningWord(claims, parse, at);
    if (parse.used[at] || role === undefined) continue;
    const isLabel =
      parse.hits[at]?.some((hit) => hit.match === 1 && hit.term.word.key === token.key) || isScopeWord(parse, at);
    if (role === "only" && !parse.tokens[at + 1]?.quantity) checkOnly(claims, at);
    else if (role === "cause" && !parse.hits[at]?.length && !parse.records.fields.some((field) => field.has(REASONS)))
      parse.report("unsupported-claim", token, () => "The evidence gives no reason.");
    else if (
      (role === "higher" ||
        role === "lower" ||
        role === "same" ||
        (role === "sequence" &&
          /^(?:before|after)$/.test(token.key) &&
          !parse.hits[at]?.length &&
          !parse.tokens[at + 1]?.role)) &&
      !isLabel
    ) {
      if (checkComparison(claims, parse, at)) checked.push(at);
    } else if ((role === "rise" || role === "fall") && (!isLabel || token.key !== "growth")) {
      const isCue =
        labelsAValue(parse, at, "phrase") &&
        !claims.some((claim) => [...claim.selection.chosen.values()].some(({ field }) => field?.has(CHANGES)));
      if (isCue) parse.used[at] = true;
      else if (!isLabel && checkDirection(claims, parse, at)) checked.push(at);
      else if (!isLabel)
        parse.report("polarity-mismatch", token, () => `Nothing in the evidence shows "${token.text}".`);
    }
  }
  for (const at of checked) parse.used[at] = true;
  return checked;
}

/** "Due to" gives a cause and "including" a part, and either needs the evidence to say so. */
function checkJoiningWord(claims: readonly BoundClaim[], parse: Parse, at: number): void {
  const token = parse.tokens[at] as Token;
  const following = parse.mentions.filter(({ first, token: next }) => first > at && next.phrase === token.phrase);
  const isCause = token.key === "due" && parse.key(at + 1) === "to" && parse.tokens[at + 2]?.role === "article";
  if (isCause && following.length === 0)
    parse.report("unsupported-claim", token, () => "The evidence gives no reason.");
  const whole =
    token.key === "including" && following[0]?.token.quantity?.unit
      ? parse.mentions.find(({ last }) => last === at - 1 || last === at - 2)
      : undefined;
  const field =
    whole?.kind === "value" ? claims.map((claim) => claim.selection.chosen.get(whole)?.field).find(Boolean) : undefined;
  if (field && !field.has(WHOLES))
    parse.report("unsupported-claim", token, () => `Nothing says what ${field.name} includes.`);
}

/** A lone name states nothing, unless a column's or a table's own words say what it is. */
function factsOf({ parse, frame, stated, aboutSet, scope, inherited, statement }: BoundClaim): readonly Mention[] {
  const [only] = stated;
  if (!only || stated.length + aboutSet.length > 1 || !only.names || only.kind === "value") return frame.own;
  const isDescribed = parse
    .around(only.first, "clause")
    .some((at) => !parse.used[at] && parse.tokens[at]?.isContent && (parse.hits[at]?.length || isScopeWord(parse, at)));
  return scope.length + inherited.length > 0 || isDescribed || !parse.verbs.has(only.token.clause) || statement.parent
    ? frame.own
    : [];
}

function tracesOf({ frame, selection }: BoundClaim): Trace[] {
  return frame.own.flatMap((mention) => {
    const { relation, field } = selection.chosen.get(mention) ?? {};
    const [counted] = selection.rows.keys();
    const { start, end } = mention;
    if (!relation) return counted ? [{ start, end, place: { source: counted.item.id } }] : [];
    const row = selection.rows.get(relation)?.[0];
    return row === undefined ? [] : [{ start, end, place: relation.place(row, field) }];
  });
}

const SETTLED = /^(?:paid|repaid|refunded|received|collected|settled)$/;
const PAYMENTS =
  /^(?:pay|paid|receiv|collect|settl|refund|repa|remit|actual|spen|net|gross|fee|premium|price|cost|salary|wage|interest|dividend|royalt|award|amount$)/;

/** A word that merely points towards a column cannot be the claim itself: `sender` does not say "has been sent". */
function isLooselyAsserted(parse: Parse, at: number): boolean {
  const hits = parse.hits[at] ?? [];
  if (isScopeWord(parse, at) || hits.some(({ match }) => match === 1)) return false;
  if (SETTLED.test(parse.key(at))) return !hits.some(({ term }) => PAYMENTS.test(term.word.key));
  const isAdded = parse.key(at - 1) === "plus" && parse.tokens[at - 2]?.quantity !== undefined;
  const isOwnColumn = hits.some(({ field, match }) => match >= 0.9 && field?.kind !== "text");
  return (
    ((isAdded || isPredicate(parse.tokens, at)) &&
      !isOwnColumn &&
      !labelsAValue(parse, at, isAdded || hits.some(({ field }) => field?.kind === "text") ? "phrase" : "clause")) ||
    (isPredicate(parse.tokens, at) &&
      !isOwnColumn &&
      !parse.tokens[at + 1]?.word &&
      !parse.tokens[at + 1]?.isValue &&
      hits.every(({ field }) => field?.kind === "text"))
  );
}

function isKnown(parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  if (parse.used[at] || !token.isContent) return true;
  if (token.isValue) return isScopeWord(parse, at) && token.kind === "id";
  if (HONORIFICS.has(token.key) && parse.used[at + 1]) return true;
  const switches =
    SWITCHES.has(token.key) &&
    parse.mentions.some(({ kind, token: flag }) => kind === "flag" && flag.clause === token.clause);
  const next = parse.tokens[at + 1];
  const isPeriodWord =
    (/^(?:last|past|next)$/.test(token.key) && next?.quantity?.unit !== undefined && parse.used[at + 1]) ||
    (token.key === "old" && parse.tokens[at - 1]?.quantity?.unit !== undefined);
  if (token.key === "negative" && parse.tokens.some(({ key, quantity }) => quantity && key.startsWith("-")))
    return true;
  const isRangeEnd = token.key === "until" && next?.isValue;
  if (
    switches ||
    isPeriodWord ||
    isRangeEnd ||
    (token.role === "sequence" && /^(?:that|this|then)$/.test(parse.key(at + 1)))
  )
    return true;
  if (isLooselyAsserted(parse, at)) return false;
  const isName = token.capital && at > 0 && token.text !== token.text.toUpperCase() && !parse.statement.leads;
  return (
    (parse.hits[at] ?? []).some(
      (hit) =>
        !isName || hit.match >= 0.9 || token.word?.list || parse.key(at + 1) === ":" || parse.key(at + 2) === ":",
    ) || isScopeWord(parse, at)
  );
}

function rowsInView(claims: readonly BoundClaim[]): Map<unknown, readonly number[]> {
  const inView = new Map<unknown, readonly number[]>();
  for (const { selection } of claims.slice(0, 20)) {
    for (const [relation, rows] of selection.rows)
      inView.set(relation, [...(inView.get(relation) ?? []), ...rows.slice(0, 100)]);
  }
  return inView;
}
