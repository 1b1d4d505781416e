const VOWEL = /[aeiouy]/;
/** The second "p" of "shipped". "Fill" keeps both, or it would be "file". */
const DOUBLED = /(?<=([^aeiousfl]))\1$|(?<=...l)l$/;

function withoutInflection(word: string): string {
  if (word.length < 4) return word;
  if (/..(?:ies|ied)$/.test(word)) return `${word.slice(0, -3)}y`;
  if (/(?:ss|us|x|ch|sh)es$/.test(word) && word.length > 5) return word.slice(0, -2);
  const singular = /[^sui]s$/.test(word) ? word.slice(0, -1) : word;
  const base = singular.replace(/(?<=gree|free|ntee)d$|(?<!e)ed$|ing$/, "");
  return base.length >= 3 && VOWEL.test(base) ? base : singular;
}

/** A verb and the noun made from it say the same thing: approve and approval, inspect and inspection. */
const DERIVATIONS: readonly (readonly [RegExp, string])[] = [
  [/(?<=.{3})ily$/, "y"],
  [/(?<=.{3})ably$/, "able"],
  [/(?<=.{3}[^p])ly$/, ""],
  [/(?<=.{2})ification$/, "ify"],
  [/(?<=.{3})i[sz](?:ation|e)?$/, "iz"],
  [/(?<=.{3})ability$/, "able"],
  [/(?<=.{3})ibility$/, "ible"],
  [/(?<=.{4})at(?:ion|e)?$/, ""],
  [/(?<=.{3}[ts])ion$/, ""],
  [/(?<=.{3})ment$/, ""],
  [/(?<=.{3}(?:v|w|rr|os|ni|us))al$/, ""],
  [/(?<=.{4})[ae]nc[ey]$/, ""],
  [/(?<=.{4})our$/, "or"],
];

function evenEnding(base: string): string {
  if (base.length < 4) return base;
  return base
    .replace(DOUBLED, "")
    .replace(/(?<=.{3})e$/, "")
    .replace(/(?<=[^aeiou])i$/, "y");
}

/** Deliberately light: it never merges employer with employee, or university with universe. */
export function stem(word: string): string {
  let base = withoutInflection(word);
  for (const [ending, replacement] of DERIVATIONS) {
    if (!ending.test(base)) continue;
    base = base.replace(ending, replacement);
    break;
  }
  return evenEnding(base);
}

/** A number for a word's first three letters, which its stem shares, save for the "y" of "cry" and "cries". */
export function openingOf(word: string): number {
  const third = word[2] === "y" ? "i".charCodeAt(0) : word.charCodeAt(2);
  return (word.charCodeAt(0) << 14) ^ (word.charCodeAt(1) << 7) ^ third;
}

/** One spelling for a word's regular inflections, and for nothing derived from it. */
export const lemma = (word: string): string => evenEnding(withoutInflection(word));

/** Looser: `approver` answers to "approved", `maturity` to "matures" and "refundable" to "refunded". */
export function root(stemmed: string): string {
  const once = stemmed.replace(/(?<=.{4})(?:abl|ibl|ity|ness|ship|ical|ous|ary|ory|ist|itiv|ativ)$/, "");
  return once.replace(/(?<=.{3})(?:er|or|ant|ent|ag|ur|iv|al|ic|y|e)$/, "").replace(DOUBLED, "");
}
