import { type BoundClaim, cellText, fieldOf, rowsOf } from "../../binding/records/claim.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

const DESCRIBING = wordSet("name type status state id code city country currency unit");
const TELLING_LISTS = /^(?:family|prior|previous|former|exclu|absent|missing|stop|denied|rejected|removed|failed|may$)/;
const TELLING_COLUMNS = /^(?:allerg|contraind|oppos|intoleran)/;
const BYSTANDERS =
  /^(?:advis[oe]r|manager|supervisor|owner|officer|adjuster|doctor|physician|prescriber|instructor|teacher|approver|reviewer|attorney|judge|analyst|inspector|technician|nurse|assignee|rep)$/;
const LINKS = /^(?:by|to|from|on|as|:|is|was|are|were|the|a|an|dr|mr|ms|mrs)$/;

function shapeOf(field: Field, row: number): string {
  const { tokens } = field.read(row);
  if (tokens.some((token) => token.kind === "link" || token.kind === "id")) return "id";
  const words = tokens.filter((token) => token.isContent && token.word);
  return words.every((token) => token.capital) ? (words.length > 1 ? "name" : "word") : "phrase";
}

/** A column's own name, with no cell of that column anywhere in the statement for it to be the label of. */
function isLabelOfNothing(parse: Parse, at: number): boolean {
  const named = (parse.hits[at] ?? []).filter(
    ({ field, match, term }) =>
      match === 1 && field?.kind === "text" && term.slot < 100 && field.index > 0 && field.ownTerms.length === 1,
  );
  return (
    named.length > 0 &&
    !parse.used[at] &&
    !named.some(({ field }) => parse.mentions.some(({ options }) => options.some((option) => option.field === field)))
  );
}

/** The words that give a name its role: "approved by X", "the owner is X", "from X", "X approved". */
function roleWords(parse: Parse, { first, last }: Mention): number[] {
  const isStatedAs = parse.key(first - 1) === "of" && [3, 4].some((back) => /^an?$/.test(parse.key(first - back)));
  if (isStatedAs) return parse.tokens[first - 3]?.isContent ? [first - 2, first - 3] : [first - 2];
  let before = first - 1;
  while (first - before < 4 && LINKS.test(parse.key(before))) before--;
  const preposition = [first - 1, first - 2].filter((at) => at > before && /^(?:to|from|by)$/.test(parse.key(at)));
  const isLinked = before < first - 1 && parse.tokens.slice(before + 1, first).some(({ role }) => role !== "article");
  const after = parse.tokens[last + 1]?.role === "auxiliary" ? last + 2 : last + 1;
  const isNamedAs = parse.tokens[last + 1]?.role === "copula" && /^(?:the|your|its|their)$/.test(parse.key(last + 2));
  const isVerb =
    looksLikeVerb(parse.tokens, after) &&
    parse.tokens[after]?.isContent &&
    parse.tokens[after + 1]?.role !== "preposition";
  const isOrder =
    before === first - 1 &&
    (before === 0 ||
      isLabelOfNothing(parse, before) ||
      looksLikeVerb(parse.tokens, before) ||
      /[^s]s$/.test(parse.key(before)));
  const isAbout = parse.key(first - 1) === "on" && !/^(?:wait|depend|rel)/.test(parse.key(before));
  const copula = parse.around(last, "clause").find((at) => at > last && parse.tokens[at]?.role === "copula") ?? -2;
  const passive = /^(?:in|ex)cluded$/.test(parse.key(copula + 1)) ? [copula + 1] : [];
  const leading =
    (isLinked || isOrder) && !isAbout && !parse.mentions.some((other) => other.last === before && other.token.capital)
      ? [before]
      : [];
  return [...leading, ...preposition, ...(isNamedAs ? [last + 3] : isVerb ? [after] : []), ...passive];
}

function pointsOtherWay(parse: Parse, at: number, field: Field): boolean {
  const { labels, reader } = parse.records;
  return labels
    .hits(reader.lexicon.word(parse.key(at) === "to" ? "from" : "to"))
    .some((hit) => hit.field === field && hit.term.weight > 0.5);
}

/** In `{ document: "pass", address: "fail" }` each key that the draft names must have the value that it gives. */
function checkSiblings(claim: BoundClaim, mention: Mention, field: Field, row: number): void {
  const { parse } = claim;
  const parent = field.path.slice(0, -1).join();
  const siblings = field.relation.fields.filter(
    (other) =>
      other !== field &&
      other.kind === "text" &&
      parent !== "" &&
      other.path.slice(0, -1).join() === parent &&
      other.read(row).tokens.length <= 4 &&
      field.read(row).tokens.length === 1 &&
      !other.has(DESCRIBING),
  );
  if (siblings.length === 0 || field.has(DESCRIBING)) return;
  const texts = parse.mentions.filter(
    (other) =>
      other.kind === "text" &&
      other.token.clause === mention.token.clause &&
      other.holders?.some((option) => option.field === field || siblings.includes(option.field as Field)),
  );
  const distance = (other: Mention, at: number): number =>
    Math.abs(other.first - at) + (other.token.phrase === parse.tokens[at]?.phrase ? 0 : 5);
  for (const at of parse.around(mention.first, "clause")) {
    const isMine = parse.tokens[at]?.isContent && texts.every((other) => distance(other, at) >= distance(mention, at));
    const hits = isMine ? (parse.hits[at] ?? []).filter(({ term, match }) => term.slot < 1000 && match >= 0.9) : [];
    const named =
      parse.key(at) === "all"
        ? siblings
        : hits.some((hit) => hit.field === field)
          ? []
          : siblings.filter((other) => hits.some((hit) => hit.field === other));
    const other = named.find(
      (sibling) =>
        sibling.raw(row) !== field.raw(row) &&
        (parse.key(at) === "all" ||
          !texts.some(
            (text) =>
              text !== mention && fieldOf(claim, text) === sibling && distance(text, at) <= distance(mention, at),
          )),
    );
    if (other) {
      parse.report("misattributed-value", mention, () => `${other.name} is ${cellText(other, row)}.`);
      return;
    }
  }
}

/** `next_visit.name` and `last_visit.name` differ only in the words that lead to them. */
function checkNamesakes({ parse }: BoundClaim, mention: Mention, field: Field, row: number): void {
  const own = mention.scores?.get(field) ?? 0;
  for (const [other, score] of mention.scores ?? []) {
    const isNamesake =
      other !== field &&
      other.kind === "text" &&
      other.relation === field.relation &&
      other.path.length > 1 &&
      field.path.length > 1 &&
      other.path.at(-1) === field.path.at(-1);
    const isMentioned = (): boolean =>
      parse.mentions.some(({ options }) => options.some((option) => option.field === other));
    if (isNamesake && score > own + 0.5 && !isMentioned()) {
      parse.report("misattributed-value", mention, () => `${other.name} is ${cellText(other, row)}.`);
      return;
    }
  }
}

/** What is in a list called `excludes` or `may_contain` must be said to be excluded, or only possible. */
function checkListName({ parse, statement }: BoundClaim, mention: Mention, field: Field): void {
  const isList = field.relation.parent !== undefined && field.relation.fields.length === 1;
  const telling = field.terms.find(
    ({ word, weight }) =>
      (weight > 0.5 || isList) && ((isList && TELLING_LISTS.test(word.key)) || TELLING_COLUMNS.test(word.key)),
  );
  if (!telling) return;
  const verb =
    parse.around(mention.first, "clause").findLast((at) => at < mention.first && parse.tokens[at]?.role === "may") ??
    -1;
  const said = [
    ...parse.around(mention.first, "clause").map((at) => parse.tokens[at] as Token),
    ...(statement.parent?.tokens ?? []),
    ...(parse.verbs.size === 0 ? parse.surroundings.flatMap(({ tokens }) => tokens) : []),
  ];
  const isSaid =
    telling.word.role === "may"
      ? verb >= 0
      : said.some(
          ({ word, role }) =>
            role === "negator" ||
            (word &&
              parse.records.labels
                .hits(word)
                .some(({ term, match }) => term.word === telling.word && (match > 0.65 || isList))),
        );
  if (!isSaid) parse.report("polarity-mismatch", mention, () => `${parse.words(mention)} is under ${field.name}.`);
}

/** In "has a status of X" and "has the drug X", X must be that column's cell. */
function checkLabelledText({ parse, frame, selection }: BoundClaim): void {
  for (const at of frame.own[0] ? parse.around(frame.own[0].first, "clause") : []) {
    const value = parse.key(at + 1) === "of" ? at + 2 : at + 1;
    const token = parse.tokens[value];
    const isStated =
      parse.tokens[at - 1]?.role === "article" &&
      !parse.mentions.some(({ kind, first }) => kind === "text" && first === at) &&
      /^(?:has|have|had|with|and)$/.test(parse.key(at - 2)) &&
      token?.word &&
      token.isContent &&
      !parse.mentions.some(({ kind, first, last }) => kind !== "presence" && first <= value && value <= last);
    const named =
      isStated && (value > at + 1 || !parse.hits[value]?.length) && (value > at + 1 || !token.word?.list)
        ? parse.hits[at]?.find(
            ({ field, match, term }) =>
              match === 1 &&
              field?.kind === "text" &&
              term.slot < 100 &&
              field.ownTerms.filter(({ weight }) => weight > 0.5).length <= 1,
          )?.field
        : undefined;
    const row = named && selection.rows.get(named.relation)?.[0];
    if (
      !named ||
      !token ||
      row === undefined ||
      parse.mentions.some(({ kind, options }) => kind !== "presence" && options.some(({ field }) => field === named))
    )
      continue;
    parse.report("unsupported-value", token, () => `${named.name} is ${cellText(named, row)}.`);
  }
}

/** The advisor in a student's row does not have the student's grade. */
function checkBystander(claim: BoundClaim, mention: Mention, field: Field): void {
  const { parse, frame } = claim;
  const isRole = field.index > 1 && field.ownTerms.some(({ word }) => BYSTANDERS.test(word.key));
  const hasFigure =
    /^(?:has|had|is|was|owes|scored)$/.test(parse.key(mention.last + 1)) &&
    frame.own.length > 1 &&
    frame.own.every(
      (other) => other === mention || other.kind === "presence" || (other.kind === "value" && !other.names),
    );
  const namesRows = parse
    .around(mention.first, "clause")
    .some(
      (at) =>
        !parse.used[at] &&
        !parse.hits[at]?.some((hit) => hit.field?.kind === "number") &&
        parse.hits[at]?.some((hit) => !hit.field || hit.field.kind === "text"),
    );
  if (isRole && hasFigure && !namesRows && claim.aboutSet.length === 0)
    parse.report("swapped-roles", mention, () => `${parse.words(mention)} is only the ${field.name}.`);
}

/** A real name in another column's role: the requester given as the approver, the origin as the destination. */
export function checkRoles(claim: BoundClaim): void {
  const { parse } = claim;
  checkLabelledText(claim);
  for (const mention of claim.frame.own) {
    const field =
      mention.kind === "text" && !mention.negated && !mention.isExcluded && parse.key(mention.last + 1) !== "'s"
        ? fieldOf(claim, mention)
        : undefined;
    const row = field && rowsOf(claim, field.relation)[0];
    if (!field || row === undefined) continue;
    checkSiblings(claim, mention, field, row);
    checkNamesakes(claim, mention, field, row);
    checkListName(claim, mention, field);
    checkBystander(claim, mention, field);
    const hits = roleWords(parse, mention)
      .flatMap((at) => parse.hits[at] ?? [])
      .filter(
        (hit) =>
          hit.term.weight > 0.5 ||
          !hit.term.word.list ||
          (/^(?:from|to|by)$/.test(hit.term.word.key) && hit.field?.ownTerms.length === 1),
      );
    if (
      hits.some(
        (hit) =>
          hit.field === field ||
          (!hit.field && hit.relation === field.relation && hit.match >= 0.9) ||
          mention.holders?.some((option) => option.field === hit.field && option.test(row)),
      )
    )
      continue;
    const opposite = roleWords(parse, mention).find(
      (at) =>
        field.terms.some(({ word }) => parse.tokens[at]?.word?.antonyms.includes(word.stem)) ||
        (/^(?:to|from)$/.test(parse.key(at)) && pointsOtherWay(parse, at, field)),
    );
    if (
      opposite !== undefined &&
      !parse.around(opposite, "phrase").some((at) => parse.tokens[at]?.role === "negator")
    ) {
      parse.report("swapped-roles", mention, () => `${parse.words(mention)} is under ${field.name}.`);
      continue;
    }
    const rival = hits.find(({ field: other, relation, term, match }) => {
      const otherRow = relation === field.relation ? row : (rowsOf(claim, relation)[0] ?? 0);
      return (
        other?.kind === "text" &&
        term.word.key !== "name" &&
        other.raw(otherRow) != null &&
        (shapeOf(other, otherRow) === shapeOf(field, row) ||
          (match === 1 &&
            isLabelOfNothing(parse, mention.first - 1) &&
            !parse.mentions.some(({ options }) => options.some((option) => option.field === other)) &&
            other.index > 0 &&
            !field.isUnique === !other.isUnique)) &&
        (relation === field.relation || relation.item === field.relation.item)
      );
    })?.field;
    if (!rival) continue;
    const actual = (): string => cellText(rival, rowsOf(claim, rival.relation)[0] ?? 0);
    parse.report(
      "swapped-roles",
      mention,
      () => `${parse.words(mention)} is the ${field.name}; the ${rival.name} is ${actual()}.`,
    );
  }
}
