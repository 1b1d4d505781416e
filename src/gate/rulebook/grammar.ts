/**
 * Words that change what a sentence asserts. They live in the engine, not in a rulebook, so that no deployment's
 * list can switch one off.
 */
const WORDS_BY_ROLE = {
  article: "a an the",
  demonstrative: "this these those",
  possessive: "its his her their",
  pronoun: "it he she they him them hers theirs",
  speaker: "i we you me us my our your yours ours",
  copula: "is are was were be been being am",
  auxiliary: "has have had having do does did",
  must: "must shall",
  should: "should ought",
  may: "may can could might",
  will: "will would",
  negator: "not no never none neither nor without nothing nobody",
  and: "and or plus",
  contrast: "but while whereas although though however so whilst meanwhile",
  cause: "because",
  relative: "which who whom whose that where",
  preposition:
    "of in on at to for from with by as into onto upon per via through across between among about against versus vs " +
    "during under over within toward towards throughout",
  sequence: "before after until since",
  condition: "if unless provided when whenever once except",
  universal: "all every each both everyone everything always",
  only: "only",
  other: "other others rest else another",
  than: "than",
  highest:
    "highest best most largest biggest greatest longest top heaviest busiest costliest furthest farthest slowest latest " +
    "newest oldest strongest widest tallest",
  lowest:
    "lowest worst least smallest fewest shortest cheapest lightest fastest quickest earliest soonest youngest weakest",
  higher:
    "more higher greater larger bigger longer heavier later newer older slower warmer deeper taller better above ahead exceed exceeds exceeded exceeding",
  lower:
    "less fewer lower smaller shorter cheaper lighter earlier sooner younger faster quicker colder below trailed trails",
  same: "same equal equals identical tied matched",
  rise:
    "rise rises rose risen rising increase increases increased increasing grow grows grew grown growing growth gain " +
    "gains gained climb climbs climbed jump jumped up raise raises raised surge surged",
  fall:
    "fall falls fell fallen falling decrease decreases decreased decreasing decline declines declining drop drops " +
    "dropped dropping down shrank shrunk dip dipped slip slipped reduce reduces reduced reduction lowered loss losses deficit",
  vague:
    "dozens hundreds thousands millions billions trillions tens half double doubled triple tripled halved majority minority",
  answer: "yes",
} as const;

export type Role = keyof typeof WORDS_BY_ROLE;

export const ROLES: ReadonlyMap<string, Role> = new Map(
  Object.entries(WORDS_BY_ROLE).flatMap(([role, words]) =>
    words.split(" ").map((word) => [word, role as Role] as const),
  ),
);

/** Roles whose words state something by themselves, and so need evidence like any noun or verb. */
export const MEANINGFUL_ROLES: ReadonlySet<Role | undefined> = new Set<Role>([
  "highest",
  "lowest",
  "higher",
  "lower",
  "same",
  "rise",
  "fall",
  "vague",
  "sequence",
]);

export const VERBAL_ROLES: ReadonlySet<Role | undefined> = new Set<Role>([
  "copula",
  "auxiliary",
  "must",
  "should",
  "may",
  "will",
]);

export const CONTRACTIONS: Readonly<Record<string, string>> = {
  re: "are",
  ve: "have",
  ll: "will",
  d: "would",
  m: "am",
};
export const NEGATED_STEMS: Readonly<Record<string, string>> = { ca: "can", wo: "will", sha: "shall" };

/** A full stop after one of these does not end a sentence. */
export const SHORT_FORMS: ReadonlySet<string> = new Set(
  "mr mrs ms mx dr prof st no nos vs ext approx sec art fig dept est ref rev mt ft hon gen lt sgt capt para pp vol e.g i.e u.s u.k".split(
    " ",
  ),
);
/** A full stop after one of these ends a sentence only before a word that usually opens one. */
export const NAME_ENDINGS: ReadonlySet<string> = new Set(
  "inc co ltd corp llc llp plc gmbh ag sa jr sr bros pty lp pc bv nv ab oy".split(" "),
);
export const HONORIFICS: ReadonlySet<string> = new Set("mr mrs ms mx miss dr prof".split(" "));

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));
