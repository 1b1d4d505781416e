import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { addAbsence, namesColumn, SAYS_UNRECORDED } from "./flag-mentions.js";
import type { Mention, Option, Parse } from "./mention.js";

const DENIES = wordSet("missing lacks lack lacking false unknown blank empty null disabled excluded excludes");
/** Words that only say that a flag is on. */
export const SWITCHES = wordSet("enabled enable active done true allowed permitted approved supported offered");
export const SAYS_SHOWN = wordSet("shown showing show shows listed list displayed returned included retrieved");

function negatedOption({ relation, field, test }: Option): Option {
  return { relation, field, rows: undefined, test: (row) => field?.read(row).kind !== "null" && !test(row) };
}

const picksOneRow = (mention: Mention): boolean =>
  mention.names &&
  mention.token.capital !== false &&
  mention.options.some(
    ({ field, relation }) => field?.isUnique && relation.fields.length > 1 && field.kind === "text" && field.index <= 1,
  );

/** What "not" can deny: a flag, a status or a comparison, but not a name or a figure. */
function isDeniable(mention: Mention): boolean {
  if (mention.kind === "flag" || mention.kind === "threshold") return true;
  return (
    mention.kind === "text" &&
    !(picksOneRow(mention) && !mention.negated) &&
    (mention.token.kind !== "id" || mention.options.some(({ field }) => !field?.isUnique))
  );
}

function deny(parse: Parse, at: number, from: number): boolean {
  const phrase = parse.around(from, "phrase");
  const inPhrase = parse.mentions.filter((mention) => phrase.includes(mention.first) || phrase.includes(mention.last));
  const isAboutRecord = phrase.some(
    (index) =>
      index >= at &&
      SAYS_UNRECORDED.has(parse.key(index)) &&
      !parse.used[index] &&
      !parse.hits[index]?.some(namesColumn),
  );
  const target = (index: number): boolean => {
    const mentions = inPhrase.filter(
      (mention) =>
        isDeniable(mention) && mention.first <= index && index <= mention.last && (parse.used[index] || index === at),
    );
    if (
      mentions[0]?.kind === "flag" &&
      isAboutRecord &&
      mentions[0].options.some(({ field, relation }) => relation.allRows.some((row) => field?.raw(row) === null))
    ) {
      for (const mention of mentions) parse.mentions.splice(parse.mentions.indexOf(mention), 1);
      return addAbsence(parse, mentions[0].first) !== undefined;
    }
    for (const mention of mentions) mention.negated = !mention.negated;
    return (
      mentions.length > 0 ||
      (!parse.used[index] &&
        index !== at &&
        parse.tokens[index]?.isContent === true &&
        addAbsence(parse, index) !== undefined)
    );
  };
  const ahead = phrase.filter((index) => index >= from);
  const figure =
    ahead.find((index) => inPhrase.some((mention) => mention.kind === "value" && mention.first === index)) ??
    Number.POSITIVE_INFINITY;
  const stated = ahead.filter(
    (index) =>
      index < figure &&
      inPhrase.some((mention) => isDeniable(mention) && mention.first <= index && index <= mention.last),
  );
  const isWeak = (index: number): boolean =>
    !parse.used[index] &&
    (parse.tokens[index]?.word?.list !== undefined || (stated.length > 0 && (stated[0] ?? 0) - index <= 2));
  if (
    ahead.some((index) => index < figure && !isWeak(index) && target(index)) ||
    ahead.some((index) => index < figure && isWeak(index) && target(index))
  )
    return true;
  const saysMore = ahead.some(
    (index) =>
      index > at &&
      parse.tokens[index]?.isContent &&
      !parse.tokens[index]?.word?.list &&
      !SAYS_UNRECORDED.has(parse.key(index)) &&
      !SWITCHES.has(parse.key(index)),
  );
  return (
    !saysMore &&
    figure === Number.POSITIVE_INFINITY &&
    phrase
      .filter((index) => index < at)
      .reverse()
      .some(target)
  );
}

/** "A is flagged, but B is not" says of B the opposite of what was last said. */
function denyByEllipsis(parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  const isBare =
    (VERBAL_ROLES.has(parse.tokens[at - 1]?.role) || token.role !== "negator") &&
    !parse.around(at, "phrase").some((index) => index > at && parse.tokens[index]?.isContent);
  const named =
    parse.tokens[at - 1]?.role === "contrast"
      ? parse.mentions.find((mention) => mention.first > at && mention.first <= at + 2 && picksOneRow(mention))
      : undefined;
  if (!isBare && !named) return false;
  const subjects = named
    ? []
    : parse.mentions.filter(
        (mention) => mention.kind === "flag" && mention.token.clause === token.clause && mention.first < at,
      );
  for (const flag of subjects) flag.negated = !flag.negated;
  if (subjects.length > 0) return true;
  const earlier = parse.mentions
    .filter((mention) => mention.token.clause < token.clause && isDeniable(mention))
    .sort((a, b) => a.first - b.first);
  const said = earlier.findLast(({ kind }) => kind === "flag") ?? earlier.at(-1);
  if (!said || token.role !== "negator") return false;
  const options = said.options.map(negatedOption);
  parse.add("presence", named?.last ?? at, named?.last ?? at, options).negated = true;
  return true;
}

/** "A is approved, and B is" says the same of B. */
function affirmByEllipsis(parse: Parse): void {
  const at = parse.tokens.findLastIndex(({ word }) => word);
  const token = parse.tokens[at];
  const said =
    token?.role === "copula"
      ? parse.mentions.filter((mention) => mention.kind === "flag" && mention.token.clause < token.clause).at(-1)
      : undefined;
  if (said)
    parse.add(
      "flag",
      at,
      at,
      said.options.map(({ relation, field }) => ({
        relation,
        field,
        rows: undefined,
        test: (row) => field?.read(row).kind === "boolean" && field.read(row).truth,
      })),
    );
}

/** "Off" and "out of service" deny a flag, and are otherwise no negation. */
function isSwitchedOff(parse: Parse, at: number): boolean {
  const isOutOf =
    parse.key(at + 1) === "of" &&
    !parse.tokens[at - 1]?.isValue &&
    parse.hits[at + 2]?.some(({ field }) => field?.kind === "number") === true;
  const isOut =
    /^(?:out|outside)$/.test(parse.key(at)) &&
    (isOutOf ||
      parse.mentions.some(
        (mention) => mention.kind !== "value" && mention.first > at && mention.first <= at + 2 && isDeniable(mention),
      ));
  const isOff =
    parse.key(at) === "off" &&
    !parse.tokens[at - 1]?.isValue &&
    parse.mentions.some(({ kind, token }) => kind === "flag" && token.clause === parse.tokens[at]?.clause);
  return isOut || isOff;
}

/** In "7 absences in French and none in Statistics", "none" is the 0 of the column just quoted. */
function addZero(parse: Parse, at: number): boolean {
  const isNone = parse.key(at) === "none" && parse.tokens[at + 1]?.role === "preposition" && parse.key(at + 1) !== "of";
  const quoted = isNone
    ? parse.mentions
        .filter(({ kind, first, token }) => kind === "value" && first < at && token.quantity && !token.quantity.unit)
        .sort((a, b) => a.first - b.first)
        .at(-1)
    : undefined;
  const options = quoted?.options.map(({ relation, field }) => ({
    relation,
    field,
    rows: undefined,
    test: (row: number) => field?.quantity(row)?.amount === "0",
  }));
  if (options) parse.add("value", at, at, options).scores = quoted?.scores ?? new Map();
  return options !== undefined;
}

const SOURCES = /^(?:records?|data|results?|evidence|table|report|system|file|i|query|search)$/;
const TELLS =
  /^(?:say|show|give|list|mention|include|specify|state|indicate|record|contain|tell|explain|have|see|find)$/;

/** "The records do not give a reason" is true if no column has one. If one does, it must be empty. */
function saysNothingOf(parse: Parse, at: number): boolean {
  if (parse.key(at) !== "not" || !SOURCES.test(parse.key(at - 2)) || !TELLS.test(parse.key(at + 1))) return false;
  const rest = parse.around(at, "clause").filter((index) => index > at + 1 && parse.tokens[index]?.isContent);
  const flags = parse.mentions.filter(({ kind, first }) => kind === "flag" && rest.includes(first));
  const named =
    flags[0]?.first ??
    rest.find((index) => !parse.used[index] && parse.hits[index]?.some((hit) => namesColumn(hit) && hit.match >= 0.7));
  if (named === undefined) {
    const isAbsent =
      rest.length > 0 &&
      !rest.some((index) => parse.tokens[index]?.isValue) &&
      parse.records.cells.prose.length === 0 &&
      !isEmptyResult(parse, at);
    if (isAbsent) parse.absences.push(at);
    return isAbsent;
  }
  for (const flag of flags) parse.mentions.splice(parse.mentions.indexOf(flag), 1);
  return addAbsence(parse, named, true) !== undefined;
}

/** A complete result with no rows bears out "none were found". */
function isEmptyResult(parse: Parse, at: number): boolean {
  const empty = parse.records.relations.filter(({ rows, envelope }) => rows.length === 0 && envelope.complete);
  const isNamed = parse
    .around(at, "clause")
    .some((index) => parse.hits[index]?.some(({ relation }) => empty.includes(relation)));
  const isEver = parse.around(at, "clause").some((index) => /^(?:never|ever)$/.test(parse.key(index)));
  const clause = parse.around(at, "clause");
  const isAboutRecords = clause.some((index) =>
    /^(?:find|found|return|returned|records?|results?|rows?|match|matches|matching)$/.test(parse.key(index)),
  );
  // An empty list of abnormal results does not say that there were no tests.
  const isWhollyNamed = empty.some(({ names }) =>
    names.some(({ terms }) =>
      terms.every(
        (term) =>
          term.weight < 0.5 ||
          term.slot >= 90 ||
          clause.some((index) => parse.hits[index]?.some((hit) => !hit.field && hit.term.slot === term.slot)),
      ),
    ),
  );
  return (
    empty.length > 0 &&
    !isEver &&
    (isAboutRecords || isWhollyNamed) &&
    (isNamed || empty.length === parse.records.relations.length)
  );
}

/** Gives each negation to what it denies. One that denies nothing that can be checked is a finding. */
export function applyNegations(parse: Parse): void {
  affirmByEllipsis(parse);
  for (const [at, token] of parse.tokens.entries()) {
    const isNegator = token.role === "negator" || DENIES.has(token.key) || isSwitchedOff(parse, at);
    if (!isNegator || parse.used[at] || (token.key === "no" && parse.tokens[at + 1]?.isValue && parse.hits[at]?.length))
      continue;
    const next = parse.tokens[at + 1];
    const hasSubject =
      parse.mentions.some((mention) => mention.kind === "text" && picksOneRow(mention)) ||
      parse.tokens.some(({ key }) => key === "nor");
    const isQuantifier = /^(?:none|neither|nobody)$/.test(token.key) && parse.key(at - 1) !== ":" && !hasSubject;
    const isPostponed =
      /^(?:due|start|begin|expire|end|open|renew|mature|arrive|vest|expected|scheduled|payable)/.test(
        parse.key(at + 1),
      ) &&
      parse
        .around(at, "phrase")
        .some((index) => index > at && parse.key(index) === "until" && parse.tokens[index + 1]?.isValue);
    const countsRows =
      (token.key === "no" || token.key === "nothing") &&
      next !== undefined &&
      (next.role === "other" || saysNoRows(parse, at));
    if (addZero(parse, at) || saysNothingOf(parse, at)) parse.used[at] = true;
    else if (isEmptyResult(parse, at)) {
      parse.used.fill(true, at, at + 1);
      parse.absences.push(at);
      for (const index of parse.around(at, "clause")) parse.used[index] ||= (parse.hits[index]?.length ?? 0) > 0;
    } else if (
      isPostponed ||
      (SAYS_SHOWN.has(parse.key(at + 1)) &&
        parse.mentions.some((mention) => mention.kind === "tally" && mention.token.clause === token.clause))
    )
      parse.used[at] = true;
    else if (countsRows && parse.records.relations.some(({ rows }) => rows.length > 0)) parse.add("tally", at, at, []);
    else if (
      token.key === "neither" && parse.tokens.some((other) => other.key === "nor")
        ? denyAfterVerb(parse, at)
        : denyByEllipsis(parse, at) || deny(parse, at, at)
    ) {
      parse.used[at] = true;
      if (isQuantifier) parse.add("quantifier", at, at, []);
      const following = (parse.around(at, "phrase").at(-1) ?? at) + 1;
      if (parse.key(following) === "or" && parse.tokens[following]?.clause === token.clause) deny(parse, at, following);
    } else if (token.role === "negator") {
      parse.used[at] = true;
      parse.report("polarity-mismatch", token, () => "The evidence does not deny this.");
    }
  }
  for (const mention of parse.mentions) {
    if (!mention.negated || (mention.kind !== "text" && mention.kind !== "threshold")) continue;
    // "Does not include the piano" repeats a list of what is excluded.
    if (mention.options.every(({ field }) => field?.terms.some(({ word }) => /^exclu|^not$/.test(word.key)))) {
      mention.negated = false;
      mention.isExcluded = true;
      continue;
    }
    if (mention.partial)
      parse.report("polarity-mismatch", mention, () => `The cell says the opposite of "${parse.words(mention)}".`);
    mention.options = mention.options.map(negatedOption);
    mention.names = false;
  }
}

function denyAfterVerb(parse: Parse, at: number): boolean {
  const nor = parse.tokens.findIndex((token) => token.key === "nor");
  parse.used[nor] = true;
  const verb = parse.verbs.get((parse.tokens[at] as Token).clause) ?? at;
  return verb > nor ? deny(parse, verb, verb) : deny(parse, at, at) && deny(parse, nor, nor);
}

/** "No accounts are overdue" counts rows; "no leak was found" denies a column. */
function saysNoRows(parse: Parse, at: number): boolean {
  const phrase = parse.around(at, "phrase").filter((index) => index > at && parse.tokens[index]?.isContent);
  const head = phrase.find((index) => index - at <= 4 && /[^s]s$/.test(parse.key(index))) ?? phrase[0];
  if (
    head === undefined ||
    parse.mentions.some((mention) => mention.kind === "flag" && mention.first <= head && head <= mention.last)
  )
    return false;
  const hits = parse.hits[head] ?? [];
  if (
    hits.some(
      ({ field, match }) =>
        field && match >= 0.9 && field.kind !== "text" && !field.isCode && !hits.some((hit) => !hit.field),
    )
  )
    return false;
  if (
    parse.mentions.some((mention) => picksOneRow(mention) && mention.token.clause === parse.tokens[at]?.clause) &&
    hits.some((hit) => hit.field)
  )
    return false;
  return (
    hits.some((hit) => !hit.field) ||
    (/s$/.test(parse.key(head)) && (hits.length === 0 || hits.some(({ field }) => field?.index === 0)))
  );
}
