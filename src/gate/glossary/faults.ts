import { unitWritten } from "../evidence/heading.js";
import { readLabel } from "../evidence/label.js";
import { isObject } from "../request.js";
import { AFFINITY, affinityOf } from "../rulebook/affinity.js";
import { whyNotExempt } from "../rulebook/hygiene.js";
import { scan } from "../values/scan.js";
import type { Reader } from "../values/token.js";
import { EVERY_TOOL } from "./terms.js";
import { partsOf } from "./wording.js";

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((text) => typeof text === "string");

/** Why a phrase may not stand for a field or a code: it holds a value, denies, or says the opposite. */
export function whyNotName(phrase: string, named: string, reader: Reader): string | undefined {
  const tokens = scan(phrase, reader);
  if (tokens.some(({ isValue }) => isValue)) return "holds a value";
  if (tokens.some(({ role }) => role === "negator")) return "holds a negation";
  if (!tokens.some(({ isContent }) => isContent)) return "has no word that could name anything";
  const affinities = tokens.flatMap(({ word }) =>
    readLabel(named, reader).terms.flatMap((term) => (word && term.word ? affinityOf(word, term.word) : [])),
  );
  return affinities.includes(AFFINITY.opposite) && !affinities.some((affinity) => affinity >= AFFINITY.kin)
    ? `is the opposite of ${named}`
    : undefined;
}

/** Why a wording may not go with a field's value. */
function whyNotCue(wording: string, reader: Reader): string | undefined {
  const [word, other] = partsOf(wording, reader).tokens;
  if (!word?.word || other || wording !== wording.toLowerCase()) return "is not one lower-case word";
  return word.role === "negator" ? "holds a negation" : undefined;
}

/** Why a wording may not be said of a row with this code: it is the code's opposite, or denies the code itself. */
export function whyNotAllowed(wording: string, code: string, reader: Reader): string | undefined {
  const { isDenied, tokens } = partsOf(wording, reader);
  const [{ word, text } = { text: "" }] = tokens;
  if (!isDenied) return whyNotCue(wording, reader) ?? whyNotName(text, code, reader);
  const isCode = readLabel(code, reader).terms.some((term) => word && term.word?.stem === word.stem);
  return whyNotCue(wording, reader) ?? (isCode ? `denies ${code}` : undefined);
}

/** One word, or a whole sentence. */
function whyNotNeutral(wording: string, reader: Reader): string | undefined {
  if (!wording.includes(" ")) return whyNotExempt(wording, (key) => reader.lexicon.word(key).number !== undefined);
  if (wording !== wording.toLowerCase()) return "is not in lower case";
  return scan(wording, reader).some(({ isValue }) => isValue) ? "holds a value" : undefined;
}

function shapeFaults(value: unknown, keys: readonly string[], where: string): string[] {
  if (!isObject(value)) return [`${where} must be a map with ${keys.join(", ")}.`];
  return Object.keys(value).flatMap((key) =>
    keys.includes(key) ? [] : `${where} has "${key}", and takes only ${keys.join(", ")}.`,
  );
}

function listFaults(list: unknown, where: string, whyNot: (text: string) => string | undefined): string[] {
  if (!isTexts(list)) return [`${where} must be a list of words.`];
  return list.flatMap((text) => {
    const why = whyNot(text);
    return why ? `"${text}" in ${where} ${why}.` : [];
  });
}

function mapFaults(map: unknown, where: string, faultsOf: (name: string, entry: unknown) => string[]): string[] {
  return isObject(map)
    ? Object.entries(map).flatMap(([name, entry]) => faultsOf(name, entry))
    : [`${where} must be a map.`];
}

function fieldFaults(name: string, field: unknown, where: string, reader: Reader): string[] {
  const faults = shapeFaults(field, ["names", "cues", "codes", "allows", "unit", "usual", "hidden"], where);
  if (faults.length > 0) return faults;
  const {
    names = [],
    cues = [],
    codes = {},
    allows = {},
    unit,
    usual = false,
    hidden = false,
  } = field as Record<string, unknown>;
  const isUnit = unit === undefined || (typeof unit === "string" && unitWritten(unit, reader) !== undefined);
  return [
    ...listFaults(names, `${where}.names`, (phrase) => whyNotName(phrase, name, reader)),
    ...mapFaults(codes, `${where}.codes`, (code, phrases) =>
      listFaults(phrases, `${where}.codes.${code}`, (phrase) => whyNotName(phrase, code, reader)),
    ),
    ...listFaults(cues, `${where}.cues`, (wording) => whyNotCue(wording, reader)),
    ...mapFaults(allows, `${where}.allows`, (code, wordings) =>
      listFaults(wordings, `${where}.allows.${code}`, (wording) => whyNotAllowed(wording, code, reader)),
    ),
    ...(isUnit ? [] : [`${where}.unit is not a unit that the rulebook knows.`]),
    ...(typeof hidden === "boolean" && typeof usual === "boolean"
      ? []
      : [`In ${where}, usual and hidden are true or false.`]),
  ];
}

/** Why a glossary cannot be read, or could let a false fact through. */
export function glossaryFaults(glossary: unknown, reader: Reader): string[] {
  const toolFaults = (tool: string, entry: unknown): string[] => {
    const faults = shapeFaults(entry, tool === EVERY_TOOL ? ["neutral"] : ["fields", "neutral"], tool);
    if (faults.length > 0) return faults;
    const { fields = {}, neutral = [] } = entry as Record<string, unknown>;
    return [
      ...listFaults(neutral, `${tool}.neutral`, (wording) => whyNotNeutral(wording, reader)),
      ...mapFaults(fields, `${tool}.fields`, (name, field) =>
        fieldFaults(name, field, `${tool}.fields.${name}`, reader),
      ),
    ];
  };
  const faults = shapeFaults(glossary, ["tools"], "A glossary");
  return faults.length > 0 ? faults : mapFaults((glossary as Record<string, unknown>).tools, "tools", toolFaults);
}
