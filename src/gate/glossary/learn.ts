import type { CheckRequest, Glossary, Policy } from "../contract.js";
import { inquiryOf } from "../inquiry.js";
import { groupBy } from "../lists.js";
import { resolvePolicy } from "../policy.js";
import { decodeRequest } from "../request.js";
import { whyNotExempt } from "../rulebook/hygiene.js";
import { ruleOnDraft } from "../rulings.js";
import type { Reader } from "../values/token.js";
import { whyNotName } from "./faults.js";
import { type Sighting, sightingsIn } from "./sightings.js";

/** A word for a field, for one of its codes, or with no field, a neutral one. */
export interface Proposal {
  readonly tool: string;
  readonly field?: string;
  readonly code?: string;
  readonly word: string;
  /** How often the traffic used it so, and one use, with its names and values left out. */
  readonly count: number;
  readonly example: string;
}

/** A code is one of a few that recur. Anything rarer may be a customer's own word. */
const FEWEST_USES_OF_CODE = 3;

function commonest(keys: readonly (string | undefined)[]): [key: string, count: number] | undefined {
  const groups = [
    ...groupBy(
      keys.filter((key) => key !== undefined),
      (key) => key,
    ),
  ];
  const [key, uses] = groups.sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return key === undefined || !uses ? undefined : [key, uses.length];
}

/** The code that held whenever the word was asserted, where other codes of that field often hold instead. */
function codeFor(uses: readonly Sighting[], all: ReadonlyMap<string, number>, total: number): string | undefined {
  const said = uses.filter(({ word }) => !word.negator);
  const always = said[0]?.codes.filter((code) => said.every(({ codes }) => codes.includes(code))) ?? [];
  const share = (code: string): number => (all.get(code) ?? 0) / total;
  const isStatus = (code: string): boolean => /(?:status|state|stage|result|outcome)[^=]*=/i.test(code);
  // By chance alone, a code would hold at each use about this often.
  const telling = always.filter(
    (code) =>
      (all.get(code) ?? 0) >= FEWEST_USES_OF_CODE &&
      (isStatus(code)
        ? share(code) < 1 && said.some((use) => use.isAsserted && !use.beside)
        : share(code) ** said.length * always.length < 1 / 50),
  );
  return telling.sort((a, b) => Number(isStatus(b)) - Number(isStatus(a)) || share(a) - share(b))[0];
}

function proposalsFor(
  uses: readonly Sighting[],
  codes: ReadonlyMap<string, number>,
  total: number,
  reader: Reader,
): Proposal[] {
  const [{ tool, word: token }] = uses as [Sighting];
  const word = token.text.toLowerCase();
  const entry = (some: readonly Sighting[]) => ({
    tool,
    word,
    count: some.length,
    example: (some[0] as Sighting).example,
  });
  const [field = "", code = ""] = codeFor(uses, codes, total)?.split("=") ?? [];
  if (code) return whyNotName(word, code, reader) ? [] : [{ ...entry(uses), field, code }];
  const [named, count = 0] = commonest(uses.map(({ beside, near }) => beside ?? near)) ?? [];
  if (named && count * 2 > uses.length && uses.some(({ beside }) => beside === named))
    return whyNotName(word, named, reader)
      ? []
      : [{ ...entry(uses.filter(({ near }) => near === named)), field: named }];
  const isSafe = !whyNotExempt(word, () => false) && !token.word?.list && (uses.length > 1 || !uses[0]?.isAsserted);
  return isSafe ? [entry(uses)] : [];
}

/** Proposes glossary entries from unlabelled traffic. A draft that the gate refutes teaches nothing. */
export function learn(requests: Iterable<CheckRequest>, settings: Partial<Policy> = {}): Proposal[] {
  const { policy, reader } = resolvePolicy(settings);
  const sightings: Sighting[] = [];
  for (const input of requests) {
    const { inquiry, request } = inquiryOf(decodeRequest(input), policy, reader, undefined);
    const rulings = request.draft === undefined ? [] : ruleOnDraft(request.draft, inquiry);
    if (rulings.some(({ findings }) => findings.some(({ certainty }) => certainty === "refuted"))) continue;
    for (const { ledger } of rulings) if (ledger) sightings.push(...sightingsIn(ledger));
  }
  return [...groupBy(sightings, ({ tool }) => tool).values()].flatMap((own) => {
    const codes = new Map(
      [
        ...groupBy(
          own.flatMap((use) => use.codes),
          (code) => code,
        ),
      ].map(([code, uses]) => [code, uses.length]),
    );
    const words = [...groupBy(own, ({ word }) => word.term).values()].filter((uses) =>
      uses.some(({ isLacking }) => isLacking),
    );
    return words.flatMap((uses) => proposalsFor(uses, codes, own.length, reader)).sort((a, b) => b.count - a.count);
  });
}

interface Entry {
  names?: string[];
  codes?: Record<string, string[]>;
}

/** A glossary with these entries added. */
export function glossaryOf(proposals: readonly Proposal[], base: Glossary = { tools: {} }): Glossary {
  const tools = JSON.parse(JSON.stringify(base.tools)) as Record<
    string,
    { fields?: Record<string, Entry>; neutral?: string[] }
  >;
  // Names come from evidence, so one may be `__proto__`.
  const slot = <Value>(map: object, key: string, empty: Value): Value => {
    if (!Object.hasOwn(map, key)) Object.defineProperty(map, key, { value: empty, enumerable: true });
    return (map as Record<string, Value>)[key] as Value;
  };
  for (const { tool, field, code, word } of proposals) {
    const own = slot(tools, tool, {});
    const entry = field === undefined ? undefined : slot(slot(own, "fields", {}), field, {});
    const words: string[] = !entry
      ? slot(own, "neutral", [])
      : code === undefined
        ? slot(entry, "names", [])
        : slot(slot(entry, "codes", {}), code, []);
    words.push(word);
  }
  return { tools };
}
