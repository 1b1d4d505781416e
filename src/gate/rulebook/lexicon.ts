import type { RulebookFiles } from "../contract.js";
import { FewNames, interned } from "../interned.js";
import { append } from "../lists.js";
import { AFFINITY, type Affinity } from "./affinity.js";
import { CLASSES, QUALIFIERS, type Qualifier, ROLES } from "./common.js";
import type { Role, WordClass } from "./grammar.js";
import { entriesOf, linesOf, wordsOf } from "./rulebook.js";
import { hashOfWord, spells } from "./spelling.js";
import { openingOf, root, stem } from "./stem.js";

export type VerbForm = "base" | "s" | "past" | "ing";

/** All that the engine and the rulebook know about one lower-case word. */
export class Word {
  readonly root: string;
  readonly rootHash: number;
  readonly role: Role | undefined;
  readonly classes: FewNames<WordClass>;
  readonly isCore: boolean;
  /** Set if it can be a verb. */
  readonly form: VerbForm | undefined;
  readonly qualifier: Qualifier | undefined;
  /** The qualifiers that it can stand in for. */
  readonly says: readonly Qualifier[];
  private relations: ReadonlyMap<string, Affinity> | undefined;
  private roots: Roots | undefined;

  constructor(
    readonly key: string,
    readonly stem: string,
    readonly list: "core" | "extended" | undefined,
    /** What is left without un-, non- or the like: "verified" for "unverified". */
    readonly negates: Word | undefined,
    readonly number: NumberWord | undefined,
    /** Phrases that open with this word and read as another word, longest first. */
    readonly phrases: readonly Phrase[],
    private readonly lexicon: Lexicon,
  ) {
    this.root = interned(root(stem));
    this.rootHash = hashOf(this.root);
    this.isCore = list === "core";
    this.role = ROLES.get(key);
    this.classes = new FewNames(CLASSES.headsOf(key));
    this.form = formOf(key, this.classes);
    this.qualifier = QUALIFIERS.being.headsOf(key)[0];
    this.says = QUALIFIERS.saying.headsOf(key);
  }

  /** The stems of the evidence's words that it may stand for, or is the opposite of. */
  get related(): ReadonlyMap<string, Affinity> {
    this.relations ??= this.lexicon.relationsOf(this.stem);
    return this.relations;
  }

  /** The roots of all the words that it has any affinity with. */
  get relatedRoots(): Roots {
    if (!this.roots) {
      const negated = this.negates?.relatedRoots.roots ?? [];
      const roots = Array.from(new Set([this.root, ...[...this.related.keys()].map(root), ...negated]), interned);
      this.roots = { roots, hashes: roots.map(hashOf) };
    }
    return this.roots;
  }
}

interface Roots {
  readonly roots: readonly string[];
  readonly hashes: readonly number[];
}

export const ROOT_HASHES = 1024;

const hashOf = (text: string): number => hashOfWord(text, 0, text.length) % ROOT_HASHES;

export interface NumberWord {
  readonly value: number;
  readonly ordinal: boolean;
}

export interface Phrase {
  readonly rest: readonly string[];
  /** The first letter of the rest. */
  readonly initial: string | undefined;
  readonly reading: string;
}

const NEGATIVE_PREFIX =
  /^(?:un(?!der|it|ion|iq|iv|if|til|less)|non|in(?=active|eligible|complete|valid|sufficient|correct|operative|activ|accura|adequa|compat|consist|frequent|formal|visib))(?=.{4})|^dis(?=allow|approv|agree|connect|satisf|qualif)/;
/** The memo outlives a request, so it is emptied before hostile input can grow it without end. */
const MEMO_SIZE = 50_000;
const RECENT_WORDS = 8192;
const LONGEST_WORD = 30;

function formOf(key: string, classes: FewNames<WordClass>): VerbForm | undefined {
  if (classes.has("past") || /..(?:[^e]ed|greed)$/.test(key)) return "past";
  if (!classes.has("verb") && !classes.has("either")) return undefined;
  if (/...ing$|[^r]ing$/.test(key)) return "ing";
  if (key.endsWith("ed") && key.length === 4 && key[1] !== "e") return "past";
  return /[^s]s$/.test(key) ? "s" : "base";
}

/** Words of the evidence, and how a word that is listed with them answers to them. */
interface Relation {
  readonly said: string;
  readonly sources: readonly string[];
  readonly affinity: Affinity;
}

export class Lexicon {
  /** Spellings of units, lower case, to their canonical names. */
  readonly units = new Map<string, string>();
  readonly abbreviations = new Map<string, string[]>();
  /** How each kind of sentence that states no fact opens. */
  readonly framing = new Map<string, Set<string>>();
  /** Words that true answers often add, each with what it adds to the doubt about it. */
  readonly familiar = new Map<string, number>();
  /** The first word of each of those openings, its first two, and so on. */
  readonly framingStarts = new Set<string>();
  private readonly core: ReadonlySet<string>;
  private readonly extended: ReadonlySet<string>;
  private readonly forms = new Map<string, string>();
  private readonly phrases = new Map<string, Phrase[]>();
  /** By how a word opens, so that only those which could have a stem are ever stemmed. */
  private readonly relations = new Map<number, Relation[]>();
  private readonly numbers = new Map<string, NumberWord>();
  private readonly memo = new Map<string, Word>();
  private readonly recent = new Array<Word | undefined>(RECENT_WORDS).fill(undefined);
  private readonly stems = new Map<string, string>();

  constructor(files: RulebookFiles) {
    for (const [reading, forms] of entriesOf(files, "forms.txt")) {
      for (const [first = "", ...rest] of forms.map((form) => form.split(" "))) {
        if (rest.length === 0) this.forms.set(first, reading);
        else append(this.phrases, first, { rest, initial: rest[0]?.[0], reading });
      }
    }
    for (const phrases of this.phrases.values()) phrases.sort((a, b) => b.rest.length - a.rest.length);
    this.core = new Set(wordsOf(files, "core.txt"));
    this.extended = new Set(wordsOf(files, "extended.txt").map((word) => this.stemOf(word)));
    for (const [value, [cardinal = "", ordinal]] of entriesOf(files, "numbers.txt")) {
      this.numbers.set(cardinal, { value: Number(value), ordinal: false });
      if (ordinal) this.numbers.set(ordinal, { value: Number(value), ordinal: true });
    }
    for (const [unit, spellings] of entriesOf(files, "units.txt")) {
      for (const spelling of spellings) this.units.set(spelling, unit);
    }
    for (const [short, expansions] of entriesOf(files, "abbreviations.txt")) this.abbreviations.set(short, expansions);
    for (const [kind, openings] of entriesOf(files, "framing.txt"))
      this.framing.set(kind, new Set([...(this.framing.get(kind) ?? []), ...openings]));
    for (const [doubt, [words = ""]] of entriesOf(files, "familiar.txt"))
      for (const word of words.split(/\s+/)) this.familiar.set(word, Number(doubt));
    for (const opening of [...this.framing.values()].flatMap((openings) => [...openings])) {
      for (const { index } of `${opening} `.matchAll(/ /g)) this.framingStarts.add(opening.slice(0, index));
    }
    this.addRelations(files);
  }

  /** The word that a run of ASCII letters spells. Most were met lately, and are found without cutting the text. */
  wordAt(text: string, start: number, end: number): Word {
    const slot = hashOfWord(text, start, end) % RECENT_WORDS;
    const recent = this.recent[slot];
    if (recent && spells(recent.key, text, start, end)) return recent;
    const word = this.word(text.slice(start, end).toLowerCase());
    this.recent[slot] = word;
    return word;
  }

  word(key: string): Word {
    const known = this.memo.get(key);
    if (known) return known;
    if (this.memo.size >= MEMO_SIZE) {
      this.memo.clear();
      this.stems.clear();
      this.recent.fill(undefined);
    }
    const stemmed = this.stemOf(key);
    const positive = key.length < LONGEST_WORD ? key.replace(NEGATIVE_PREFIX, "") : key;
    const list = this.core.has(key) ? "core" : this.extended.has(stemmed) ? "extended" : undefined;
    const negates = positive === key ? undefined : this.word(positive);
    const word = new Word(
      interned(key),
      interned(stemmed),
      list,
      negates,
      this.numbers.get(key),
      this.phrases.get(key) ?? [],
      this,
    );
    this.memo.set(word.key, word);
    return word;
  }

  relationsOf(stemmed: string): Map<string, Affinity> {
    const related = new Map<string, Affinity>();
    for (const { said, sources, affinity } of this.relations.get(openingOf(stemmed)) ?? []) {
      if (this.stemOf(said) === stemmed) for (const word of sources) related.set(interned(this.stemOf(word)), affinity);
    }
    return related;
  }

  /** From the weakest relation to the strongest, since a later one replaces an earlier. */
  private addRelations(files: RulebookFiles): void {
    const relate = (said: readonly string[], sources: readonly string[], affinity: Affinity): void => {
      for (const word of said)
        append(this.relations, openingOf(this.plainFormOf(word)), { said: word, sources, affinity });
    };
    for (const [sources, said] of entriesOf(files, "cues.txt")) relate(said, sources.split(/\s+/), AFFINITY.cue);
    for (const group of linesOf(files, "synonyms.txt").map((line) => line.split(/\s+/)))
      relate(group, group, AFFINITY.synonym);
    for (const [short, expansions] of this.abbreviations) {
      const words = short.length > 1 && !ROLES.has(short) ? expansions.filter((long) => !long.includes(" ")) : [];
      relate([short], words, AFFINITY.synonym);
      relate(words, [short], AFFINITY.synonym);
    }
    for (const line of linesOf(files, "antonyms.txt")) {
      const [these = [], those = []] = line.split("/").map((side) => side.trim().split(/\s+/));
      relate(these, those, AFFINITY.opposite);
      relate(those, these, AFFINITY.opposite);
    }
  }

  private plainFormOf(key: string): string {
    return (key.length > LONGEST_WORD ? undefined : this.forms.get(key)) ?? key;
  }

  private stemOf(key: string): string {
    let stemmed = this.stems.get(key);
    if (stemmed === undefined) {
      stemmed = key.length > LONGEST_WORD ? key : stem(this.plainFormOf(key));
      this.stems.set(key, stemmed);
    }
    return stemmed;
  }
}
