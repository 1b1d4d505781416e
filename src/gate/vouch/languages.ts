/**
 * The other languages whose values can be read. A month or a number in words is a value like any other, so a draft in
 * a language that is not listed cannot be vouched for.
 */
import { JUDGE } from "../embedded.js";
import { best, groupBy } from "../lists.js";
import type { Word } from "../rulebook/lexicon.js";
import { linesOf } from "../rulebook/rulebook.js";
import type { Token } from "../values/token.js";

/** rulebooks/judge/languages.txt says what each list is. */
export interface Language {
  readonly plain: ReadonlySet<string>;
  readonly months: readonly string[];
  readonly weekdays: readonly string[];
  readonly counts: readonly string[];
  readonly numerals: RegExp;
  /** Spellings, each with its English one. */
  readonly units: ReadonlyMap<string, string>;
}

/** Each line is a language, a list's name, and its entries. */
function readLanguage(lines: readonly (readonly string[])[]): Language {
  const list = (name: keyof Language): string[] => lines.find((line) => line[1] === `${name}:`)?.slice(2) ?? [];
  const units = list("units").flatMap((entry) => {
    const [english = "", ...spellings] = entry.split("/");
    return spellings.map((spelling) => [spelling, english] as const);
  });
  return {
    plain: new Set(list("plain")),
    months: list("months"),
    weekdays: list("weekdays"),
    counts: list("counts"),
    numerals: new RegExp(`^(?:${list("numerals").join("|")})$`, "u"),
    units: new Map(units),
  };
}

let known: readonly Language[] | undefined;

function allLanguages(): readonly Language[] {
  const lines = linesOf(JUDGE, "languages.txt").map((line) => line.split(" "));
  return [...groupBy(lines, ([name]) => name).values()].map(readLanguage);
}

export const isEnglish = (word: Word): boolean =>
  Boolean(word.list || word.role || word.form || word.negates || word.classes.size || word.related.size);

export const spellingOf = ({ text }: Pick<Token, "text">): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const positionIn = (list: readonly string[], spelling: string): number =>
  list.findIndex((spellings) => spellings.split("/").includes(spelling));

function has({ plain, months, counts, numerals, units }: Language, spelling: string): boolean {
  const isValue = months.includes(spelling) || positionIn(counts, spelling) >= 0 || numerals.test(spelling);
  return isValue || plain.has(spelling) || units.has(spelling);
}

/** The languages that have most of these words. Several may tie on a short draft. */
export function languagesOf(words: readonly Token[]): Language[] {
  const spellings = [...new Set(words.map(spellingOf))];
  known ??= allLanguages();
  return best(known, (one) => spellings.filter((spelling) => has(one, spelling)).length);
}
