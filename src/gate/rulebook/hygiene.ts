import type { RulebookFiles } from "../contract.js";
import { ENGLISH, MINIMAL } from "../embedded.js";
import { CLASSES, ROLES } from "./common.js";
import { MEANINGFUL_ROLES, type Role, wordSet } from "./grammar.js";
import { entriesOf, linesOf, RULEBOOK_FILES, type RulebookFile, wordsOf } from "./rulebook.js";

const IRI_SCHEMES = wordSet("http https ftp urn mailto tel doi www javascript");
const NAME_FRAGMENTS = wordSet("van von der de la le del bin al holdings corporation incorporated");
const FLIPPING_ROLES = new Set<Role | undefined>([
  ...MEANINGFUL_ROLES,
  "negator",
  "must",
  "should",
  "may",
  "condition",
  "universal",
  "only",
]);

const UNLISTED_NUMERAL = /^(?:once|twice|[ivx]{2,})$/;
const FILES_WITH_HEADS = [
  "abbreviations.txt",
  "cues.txt",
  "familiar.txt",
  "forms.txt",
  "framing.txt",
  "numbers.txt",
  "units.txt",
] as const;

/** For a file of `head: entry, entry` lines, each entry and its head. */
function headsOf(files: RulebookFiles, file: RulebookFile): [entry: string, head: string][] {
  return entriesOf(files, file).flatMap(([head, entries]) => entries.map((entry): [string, string] => [entry, head]));
}

function formatFaults(files: RulebookFiles): string[] {
  const known: readonly string[] = RULEBOOK_FILES;
  const strays = Object.keys(files).filter((name) => name.endsWith(".txt") && !known.includes(name));
  const headless = (file: RulebookFile): string[] => linesOf(files, file).filter((line) => !line.includes(":"));
  return [
    ...strays.map((name) => `${name} is not a rulebook file; those are ${known.join(", ")}.`),
    ...FILES_WITH_HEADS.flatMap((file) => headless(file).map((line) => `"${line}" in ${file} has no colon.`)),
  ];
}

/** A rulebook may add numerals and units, but "seven" stays 7 and "mcg" never becomes "mg". */
function valueFaults(files: RulebookFiles): string[] {
  const redefined = (["numbers.txt", "units.txt"] as const).flatMap((file) => {
    const english = new Map(headsOf(ENGLISH, file));
    return headsOf(files, file)
      .filter(([word, meaning]) => (english.get(word) ?? meaning) !== meaning)
      .map(([word, meaning]) => `"${word}" in ${file} means ${english.get(word)}, not ${meaning}.`);
  });
  const unreadable = entriesOf(files, "numbers.txt").filter(([value]) => !/^\d+$/.test(value));
  return [...redefined, ...unreadable.map(([value]) => `"${value}" in numbers.txt is not a whole number.`)];
}

export function whyNotExempt(word: string, isNumeral: (word: string) => boolean): string | undefined {
  if (!/^\p{Ll}+$/u.test(word) || word !== word.normalize("NFKC")) return "is not one lower-case word";
  if (isNumeral(word) || UNLISTED_NUMERAL.test(word)) return "is a numeral";
  if (IRI_SCHEMES.has(word)) return "is an IRI scheme";
  if (NAME_FRAGMENTS.has(word) || CLASSES.headsOf(word).includes("legal-form")) return "is a piece of a name";
  // "Whether" opens a clause as a condition does, but sets none.
  return FLIPPING_ROLES.has(ROLES.get(word)) && word !== "whether" ? "changes what a sentence means" : undefined;
}

function exemptionFaults(files: RulebookFiles): string[] {
  const numerals = new Set([files, ENGLISH].flatMap((book) => headsOf(book, "numbers.txt").map(([word]) => word)));
  const listed = (file: RulebookFile): string[] =>
    wordsOf(files, file).filter((word) => file !== "familiar.txt" || !/^-?\d+:$/.test(word));
  return (["core.txt", "extended.txt", "familiar.txt"] as const).flatMap((file) =>
    listed(file).flatMap((word) => {
      const fault = whyNotExempt(word, (key) => numerals.has(key));
      return fault ? `"${word}" in ${file} ${fault}.` : [];
    }),
  );
}

function coreFaults(files: RulebookFiles): string[] {
  const core = new Set(wordsOf(files, "core.txt"));
  const missing = wordsOf(MINIMAL, "core.txt").filter((word) => !core.has(word));
  const repeated = wordsOf(files, "extended.txt").filter((word) => core.has(word));
  return [
    ...missing.map((word) => `core.txt lacks "${word}", which minimal has.`),
    ...repeated.map((word) => `"${word}" is in both core.txt and extended.txt.`),
  ];
}

const isNegator = (word: string): boolean => ROLES.get(word) === "negator";

/** Two words cannot be made to match if one is the other's opposite. */
function equivalenceFaults(files: RulebookFiles): string[] {
  const opposites = linesOf(ENGLISH, "antonyms.txt").map((line) =>
    line.split("/").map((side) => side.trim().split(/\s+/)),
  );
  const withHeads = (file: RulebookFile): string[][] => entriesOf(files, file).map(([head, words]) => [head, ...words]);
  const synonyms = linesOf(files, "synonyms.txt").map((line) => line.split(/\s+/));
  const joinsOpposites = (group: string[]): boolean =>
    opposites.some((sides) => sides.every((side) => side.some((word) => group.includes(word))));
  // A form may be read as a negator, as "no longer" is, but a negator as nothing else.
  const hidesNegation = ([head = "", ...forms]: string[]): boolean => !isNegator(head) && forms.some(isNegator);
  return [
    ...synonyms.filter((group) => joinsOpposites(group) || (group.some(isNegator) && !group.every(isNegator))),
    ...withHeads("forms.txt").filter((group) => joinsOpposites(group) || hidesNegation(group)),
    ...withHeads("abbreviations.txt").filter(joinsOpposites),
  ].map((group) => `"${group.join(" ")}" makes opposites match.`);
}

/** Why a rulebook could let a false fact through, or cannot be read. */
export function hygieneFaults(files: RulebookFiles): string[] {
  return [formatFaults, valueFaults, coreFaults, exemptionFaults, equivalenceFaults].flatMap((check) => check(files));
}
