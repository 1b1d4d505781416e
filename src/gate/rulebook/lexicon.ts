import type { RulebookFiles } from "../contract.js";
import { ROLES, type Role } from "./grammar.js";
import { entriesOf, linesOf, wordsOf } from "./rulebook.js";
import { root, stem } from "./stem.js";

/** All that the engine and the rulebook know about one lower-case word. */
export interface Word {
  readonly key: string;
  readonly stem: string;
  readonly root: string;
  /** The first letter of its stem, which rules out most pairs of words at a glance. */
  readonly initial: number;
  readonly role: Role | undefined;
  readonly list: "core" | "extended" | undefined;
  /** Stems that mean the same. */
  readonly synonyms: readonly string[];
  readonly antonyms: readonly string[];
  /** Stems of the column names that this word points to: "owes" to a balance. */
  readonly cues: readonly string[];
  /** What is left without un-, non- or the like: "verified" for "unverified". */
  readonly negates: Word | undefined;
  readonly number: NumberWord | undefined;
  /** Phrases that open with this word and read as another word, longest first. */
  readonly phrases: readonly Phrase[];
}

export interface NumberWord {
  readonly value: number;
  readonly ordinal: boolean;
}

export interface Phrase {
  readonly rest: readonly string[];
  readonly reading: string;
}

const NONE: readonly never[] = [];
const NEGATIVE_PREFIX =
  /^(?:un(?!der|it|ion|iq|iv|if|til|less)|non|in(?=active|eligible|complete|valid|sufficient|correct|operative|activ|accura|adequa|compat|consist|frequent|formal|visib))(?=.{4})|^dis(?=allow|approv|agree|connect|satisf|qualif)/;
/** The memo outlives a request, so it is emptied before hostile input can grow it without end. */
const MEMO_SIZE = 50_000;

function append<Value>(map: Map<string, Value[]>, key: string, values: readonly Value[]): void {
  map.set(key, [...(map.get(key) ?? NONE), ...values]);
}

export class Lexicon {
  /** Spellings of units, lower case, to their canonical names. */
  readonly units = new Map<string, string>();
  readonly abbreviations = new Map<string, string[]>();
  /** How a sentence of pure courtesy opens, as stems with spaces between. */
  readonly framing: { greeting: Set<string>; closing: Set<string>; courtesy: Set<string> } = {
    greeting: new Set(),
    closing: new Set(),
    courtesy: new Set(),
  };
  private readonly core: ReadonlySet<string>;
  private readonly extended: ReadonlySet<string>;
  private readonly forms = new Map<string, string>();
  private readonly phrases = new Map<string, Phrase[]>();
  private readonly synonyms = new Map<string, string[]>();
  private readonly antonyms = new Map<string, string[]>();
  private readonly cues = new Map<string, string[]>();
  private readonly numbers = new Map<string, NumberWord>();
  private readonly memo = new Map<string, Word>();
  private readonly stems = new Map<string, string>();

  constructor(files: RulebookFiles) {
    for (const [reading, forms] of entriesOf(files, "forms.txt")) {
      for (const [first = "", ...rest] of forms.map((form) => form.split(" "))) {
        if (rest.length === 0) this.forms.set(first, reading);
        else append(this.phrases, first, [{ rest, reading }]);
      }
    }
    for (const phrases of this.phrases.values()) phrases.sort((a, b) => b.rest.length - a.rest.length);
    const stemsOf = (words: readonly string[]): string[] => words.map((word) => this.stemOf(word));
    this.core = new Set(wordsOf(files, "core.txt"));
    this.extended = new Set(stemsOf(wordsOf(files, "extended.txt")));
    for (const line of linesOf(files, "synonyms.txt")) {
      const group = stemsOf(line.split(/\s+/));
      for (const member of group)
        append(
          this.synonyms,
          member,
          group.filter((other) => other !== member),
        );
    }
    for (const line of linesOf(files, "antonyms.txt")) {
      const [these = [], those = []] = line.split("/").map((side) => stemsOf(side.trim().split(/\s+/)));
      for (const member of these) append(this.antonyms, member, those);
      for (const member of those) append(this.antonyms, member, these);
    }
    for (const [labels, words] of entriesOf(files, "cues.txt")) {
      for (const word of stemsOf(words)) append(this.cues, word, stemsOf(labels.split(/\s+/)));
    }
    for (const [value, [cardinal = "", ordinal]] of entriesOf(files, "numbers.txt")) {
      this.numbers.set(cardinal, { value: Number(value), ordinal: false });
      if (ordinal) this.numbers.set(ordinal, { value: Number(value), ordinal: true });
    }
    for (const [unit, spellings] of entriesOf(files, "units.txt")) {
      for (const spelling of spellings) this.units.set(spelling, unit);
    }
    for (const [short, expansions] of entriesOf(files, "abbreviations.txt")) {
      this.abbreviations.set(short, expansions);
      for (const long of short.length > 1 && !ROLES.has(short)
        ? expansions.filter((expansion) => !expansion.includes(" "))
        : []) {
        append(this.synonyms, this.stemOf(short), [this.stemOf(long)]);
        append(this.synonyms, this.stemOf(long), [this.stemOf(short)]);
      }
    }
    for (const [kind, openings] of entriesOf(files, "framing.txt")) {
      for (const opening of openings) this.framing[kind as keyof Lexicon["framing"]]?.add(opening);
    }
  }

  word(key: string): Word {
    const known = this.memo.get(key);
    if (known) return known;
    if (this.memo.size >= MEMO_SIZE) {
      this.memo.clear();
      this.stems.clear();
    }
    const stemmed = this.stemOf(key);
    const positive = key.length < 30 ? key.replace(NEGATIVE_PREFIX, "") : key;
    const word: Word = {
      key,
      stem: stemmed,
      root: root(stemmed),
      initial: stemmed.charCodeAt(0),
      role: ROLES.get(key),
      list: this.core.has(key) ? "core" : this.extended.has(stemmed) ? "extended" : undefined,
      synonyms: this.synonyms.get(stemmed) ?? NONE,
      antonyms: this.antonyms.get(stemmed) ?? NONE,
      cues: this.cues.get(stemmed) ?? NONE,
      negates: positive === key ? undefined : this.word(positive),
      number: this.numbers.get(key),
      phrases: this.phrases.get(key) ?? NONE,
    };
    this.memo.set(key, word);
    return word;
  }

  private stemOf(key: string): string {
    let stemmed = this.stems.get(key);
    if (stemmed === undefined) {
      stemmed = key.length > 40 ? key : stem(this.forms.get(key) ?? key);
      this.stems.set(key, stemmed);
    }
    return stemmed;
  }
}
