import type { Restatement } from "../../binding/passages/restatement.js";
import type { Evidence } from "../../contract.js";
import { textField } from "../../evidence/sources.js";

const PAST =
  /^(?:previous(?:ly)?|original(?:ly)?|former(?:ly)?|earlier|prior|old(?:er)?|supersed|replac|initially|outdated|used$|was$|were$|had$|until$)/;
const CHANGES =
  /^(?:increas|decreas|rais|reduc|lower|chang|amend|extend|shorten|ris|rose|fell|fall|grew|mov|revis|up$|down$|cut|drop|resched|postpon)/;

/** A higher rank controls; at equal rank, the later date does. Without ranks, dates alone settle nothing. */
export function outranks(a: Evidence, b: Evidence): boolean {
  if (a.kind !== "text" || b.kind !== "text") return false;
  if (b.supersededBy === a.id) return true;
  if (typeof a.authorityRank !== "number" || typeof b.authorityRank !== "number") return false;
  const [later, earlier] = [textField(a, "effectiveDate"), textField(b, "effectiveDate")];
  return a.authorityRank === b.authorityRank
    ? later !== undefined && earlier !== undefined && later > earlier
    : a.authorityRank > b.authorityRank;
}

export function speaksOfThePast({ tokens, segment, source, statement, pairs }: Restatement): boolean {
  const [first, last] = [tokens[segment.first]?.clause ?? 0, tokens[segment.end - 1]?.clause ?? 0];
  const marks = [
    ...tokens.filter(({ clause }) => clause >= first && clause <= last),
    ...(statement.parent?.tokens ?? []),
  ];
  const isOwnWord = (key: string): boolean => source.some((token) => token.key === key);
  const isStartingPoint = pairs.some(
    ({ stated }) => tokens[stated]?.isValue && /^(?:from|not|versus)$/.test(tokens[stated - 1]?.key ?? ""),
  );
  return isStartingPoint || marks.some(({ key }) => PAST.test(key) && !isOwnWord(key));
}

/** A replaced clause, or the old figure of "raised from 5 to 7", may be told only as what used to hold. */
export function checkCurrent(restatement: Restatement): void {
  const { tokens, source, pairs, sentence } = restatement;
  const successor = textField(sentence.passage.item, "supersededBy");
  const [first] = pairs;
  if (!first || speaksOfThePast(restatement)) return;
  if (successor && !restatement.statement.leads) {
    restatement.report("superseded-text", first.stated, `This was replaced by ${successor}.`);
    return;
  }
  const old = pairs.find(({ stated, source: position }) => {
    const isStart =
      source[position]?.isValue &&
      source[position - 1]?.key === "from" &&
      source.slice(Math.max(0, position - 12), position).some(({ key }) => CHANGES.test(key));
    const isChanged = source.some(
      (token, at) =>
        token.key === "to" && Math.abs(at - position) <= 5 && source[at + 1]?.kind === source[position]?.kind,
    );
    return (
      isStart &&
      isChanged &&
      (/^(?:is|are|now|to)$/.test(tokens[stated - 1]?.key ?? "") ||
        (!tokens.some((token, at) => at !== stated && token.isValue) &&
          tokens.some(({ key }) => /^(?:is|are|now|must)$/.test(key))))
    );
  });
  if (old) restatement.report("superseded-text", old.stated, `${tokens[old.stated]?.text} is the earlier figure.`);
}
