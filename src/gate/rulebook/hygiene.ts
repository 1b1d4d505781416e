import type { RulebookFiles } from "../contract.js";
import { ENGLISH, MINIMAL } from "../embedded.js";
import { MEANINGFUL_ROLES, NAME_ENDINGS, ROLES, type Role, wordSet } from "./grammar.js";
import { entriesOf, linesOf, RULEBOOK_FILES, wordsOf } from "./rulebook.js";

const IRI_SCHEMES = wordSet("http https ftp urn mailto tel doi www javascript");
const NAME_FRAGMENTS = new Set([
  ...NAME_ENDINGS,
  ...wordSet("van von der de la le del bin al holdings corporation incorporated"),
]);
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

function whyNotExempt(word: string, numerals: ReadonlySet<string>): string | undefined {
  if (!/^\p{Ll}+$/u.test(word) || word !== word.normalize("NFKC")) return "is not one lower-case word";
  if (numerals.has(word) || /^(?:once|twice|[ivx]{2,})$/.test(word)) return "is a numeral";
  if (IRI_SCHEMES.has(word)) return "is an IRI scheme";
  if (NAME_FRAGMENTS.has(word)) return "is a piece of a name";
  return FLIPPING_ROLES.has(ROLES.get(word)) ? "changes what a sentence means" : undefined;
}

function listFaults(files: RulebookFiles): string[] {
  const [core, extended] = [new Set(wordsOf(files, "core.txt")), new Set(wordsOf(files, "extended.txt"))];
  const numerals = new Set(
    [files, ENGLISH].flatMap((book) => entriesOf(book, "numbers.txt").flatMap(([, words]) => words)),
  );
  const exemptions = [...core]
    .map((word) => ["core.txt", word])
    .concat([...extended].map((word) => ["extended.txt", word]));
  return [
    ...wordsOf(MINIMAL, "core.txt")
      .filter((word) => !core.has(word))
      .map((word) => `core.txt lacks "${word}", which minimal has.`),
    ...[...extended].filter((word) => core.has(word)).map((word) => `"${word}" is in both core.txt and extended.txt.`),
    ...exemptions.flatMap(([file, word = ""]) => {
      const fault = whyNotExempt(word, numerals);
      return fault ? [`"${word}" in ${file} ${fault}.`] : [];
    }),
  ];
}

/** Two words cannot be made to match if one is the other's opposite. */
function equivalenceFaults(files: RulebookFiles): string[] {
  const opposites = linesOf(ENGLISH, "antonyms.txt").map((line) =>
    line.split("/").map((side) => side.trim().split(/\s+/)),
  );
  const groups = [
    ...linesOf(files, "synonyms.txt").map((line) => line.split(/\s+/)),
    ...entriesOf(files, "forms.txt").map(([word, forms]) => [word, ...forms]),
  ];
  const joinsOpposites = (group: string[]): boolean =>
    opposites.some((sides) => sides.every((side) => side.some((word) => group.includes(word))));
  const hidesNegation = (group: string[]): boolean =>
    ROLES.get(group[0] ?? "") !== "negator" && group.some((word) => ROLES.get(word) === "negator");
  return groups
    .filter((group) => joinsOpposites(group) || hidesNegation(group))
    .map((group) => `"${group.join(" ")}" makes opposites match.`);
}

/** Why a rulebook could let a false fact through, or cannot be read. */
export function hygieneFaults(files: RulebookFiles): string[] {
  const known: readonly string[] = RULEBOOK_FILES;
  const headed = ["abbreviations.txt", "cues.txt", "forms.txt", "framing.txt", "numbers.txt", "units.txt"] as const;
  const english = new Map(
    entriesOf(ENGLISH, "numbers.txt").flatMap(([value, words]) => words.map((word) => [word, value])),
  );
  return [
    ...Object.keys(files)
      .filter((name) => name.endsWith(".txt") && !known.includes(name))
      .map((name) => `${name} is not a rulebook file; those are ${known.join(", ")}.`),
    ...headed.flatMap((file) =>
      linesOf(files, file)
        .filter((line) => !line.includes(":"))
        .map((line) => `"${line}" in ${file} has no colon.`),
    ),
    ...entriesOf(files, "numbers.txt")
      .filter(([value, words]) => !/^\d+$/.test(value) || words.some((word) => (english.get(word) ?? value) !== value))
      .map(([value]) => `The line for ${value} in numbers.txt gives a word the wrong value.`),
    ...listFaults(files),
    ...equivalenceFaults(files),
  ];
}
