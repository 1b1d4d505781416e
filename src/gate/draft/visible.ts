import type { Span } from "../findings.js";
import { isDigit, matchAt, matches } from "../values/characters.js";

export interface Mark extends Span {
  /** Where it falls in the visible text. */
  readonly at: number;
  readonly text: string;
}

/** One line of Markdown as a reader sees it, with what the markup held beside the words. */
export interface Visible {
  readonly text: string;
  /** The draft's offset for each visible character; absent when they are simply `offset` apart. */
  readonly starts: readonly number[] | undefined;
  readonly offset: number;
  readonly citations: readonly Mark[];
  readonly links: readonly Mark[];
  /** Markup that could show a reader something other than what was checked. `text` says what. */
  readonly hazards: readonly Mark[];
}

const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~])`,
    String.raw`(?<comment><!--[\s\S]{0,200}?-->|<[!?])`,
    String.raw`<(?<autolink>[a-zA-Z][\w+.-]{1,30}:[^\s<>]{1,2000}|[^\s<>@]{1,64}@[^\s<>]{1,200})>`,
    String.raw`</?(?<tag>[a-zA-Z][a-zA-Z\d]*)(?<attributes>[^<>]{0,200}>)?`,
    String.raw`&(?<entity>#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});`,
    String.raw`\]\((?<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})\)`,
    String.raw`(?<linkOpening>!?\[(?=[^[\]]{0,500}\]\([^\s)]))`,
    String.raw`[[【](?<citation>[^[\]【】]{1,200})[\]】](?!\()`,
    "(?<strike>~~)",
    String.raw`(?<emphasis>\x60+|\*+|(?<![\p{L}\d_])_+|(?<!_)_+(?![\p{L}\d_]))`,
    String.raw`(?<invisible>[\u00ad\u200b-\u200d\u2060\ufeff\ufe0e\ufe0f])`,
    String.raw`(?<control>[\p{Cf}\p{Co}\p{Cs}\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u0334-\u0338\u20d0-\u20ff\u034f\u115f\u1160\u3164\uffa0\u{e0100}-\u{e01ef}])`,
    String.raw`(?<variant>[\uff01-\uff5e\u00a0\u2000-\u200a\u2028\u2029\u3000\u2010\u2011\n])`,
  ].join("|"),
  "gu",
);
/** Any character but the printable ASCII ones that open no markup. */
const MAY_HOLD_MARKUP = /[^ -%'-);=>-Z^a-}]/;
const PLAIN_TAG = /^(?:b|i|em|strong|u|code|span|mark|p|br|ul|ol|li|div)$/i;
const BLOCK_TAG = /^(?:p|br|ul|ol|li|div)$/i;
const CITATION_PREFIX = /^(?:\^|(?:sources?|refs?|rows?):? )/i;
/** What stands in ordinary brackets is read as it is written, so it must also be shown that way. */
const MARKUP_IN_BRACKETS = /[<&\\~]|[^ -~]|\d[.,]?[*_`]+[.,]?\d/;
const AFTER_DIGIT = /(?<=\d[.,]?)/y;
const ENTITIES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    nbsp: " ",
    amp: "&",
    lt: "<",
    gt: ">",
    quot: '"',
    apos: "'",
    ndash: "–",
    mdash: "—",
    minus: "−",
    euro: "€",
    pound: "£",
    yen: "¥",
    cent: "¢",
    dollar: "$",
    percnt: "%",
    deg: "°",
    times: "×",
    sect: "§",
    le: "≤",
    ge: "≥",
    micro: "µ",
    lsquo: "‘",
    rsquo: "’",
    ldquo: "“",
    rdquo: "”",
    hellip: "…",
    thinsp: " ",
    ensp: " ",
    emsp: " ",
    comma: ",",
    period: ".",
  }),
);

function decodeEntity(name: string): string | undefined {
  if (name[0] !== "#") return ENTITIES.get(name);
  const code = Number(/x/i.test(name) ? `0${name.slice(1)}` : name.slice(1));
  const character = code > 0xffff ? "" : plainForm(String.fromCharCode(code));
  return /^[\p{L}\p{N}\p{P}\p{S} ]$/u.test(character) ? character : undefined;
}

function plainForm(character: string): string {
  if (/[\u2010\u2011]/.test(character)) return "-";
  if (/\s/.test(character)) return " ";
  return /[\uff01-\uff5e]/.test(character) ? character.normalize("NFKC") : character;
}

/** Whether a label is in the evidence. Text that cites nothing, such as a question, has no test. */
export type CitationTest = ((label: string) => boolean) | undefined;

/** The labels inside one pair of brackets, or undefined when the brackets are ordinary punctuation. */
function citationLabels(inside: string, isKnown: CitationTest): string[] | undefined {
  if (!isKnown) return undefined;
  if (isKnown(inside)) return [inside];
  // "[***]" is a redaction.
  if (!/[\p{L}\p{N}]/u.test(inside)) return undefined;
  const labels = inside
    .replace(CITATION_PREFIX, "")
    .split(/[,;]/)
    .map((label) => label.trim());
  return labels.every((label) => /^\S+$/.test(label) || isKnown(label)) ? labels : undefined;
}

/** What one piece of markup shows, and what else it holds. */
interface Effect {
  readonly shown?: string | undefined;
  readonly labels?: readonly string[];
  readonly link?: string;
  readonly hazard?: string | undefined;
  /** Renderers differ on whether digits on both sides of it join. */
  readonly maySplitNumber?: boolean;
}

function tagEffect(tag: string, attributes = ""): Effect {
  const isPlain = PLAIN_TAG.test(tag) && /^ ?\/?>$/.test(attributes);
  return { shown: BLOCK_TAG.test(tag) ? "\n" : "", hazard: isPlain ? undefined : "HTML that can hide or change text" };
}

function bracketEffect(written: string, inside: string, isKnown: CitationTest): Effect {
  const labels = citationLabels(inside, isKnown);
  if (labels) return { labels, maySplitNumber: true };
  return { shown: written, hazard: MARKUP_IN_BRACKETS.test(inside) ? "brackets around markup" : undefined };
}

function effectOf({ 0: written, groups = {} }: RegExpExecArray, isKnown: CitationTest): Effect {
  if (groups.emphasis) return { maySplitNumber: written.length === 1 };
  if (groups.citation) return bracketEffect(written, groups.citation, isKnown);
  if (groups.variant) return { shown: plainForm(written) };
  if (groups.target) return { link: groups.target };
  if (groups.tag) return tagEffect(groups.tag, groups.attributes);
  if (groups.comment) return /^<!--\s*-->$/.test(written) ? {} : { hazard: "an HTML comment" };
  if (groups.strike) return { hazard: "struck-out text" };
  if (groups.control) return { hazard: "a character that is invisible or changes how others are shown" };
  if (!groups.entity) return { shown: groups.escaped ?? groups.autolink };
  const shown = decodeEntity(groups.entity);
  return shown ? { shown } : { hazard: "a character reference that the gate does not read" };
}

export function readVisible(source: string, offset: number, isKnownCitation: CitationTest): Visible {
  const [citations, links, hazards]: [Mark[], Mark[], Mark[]] = [[], [], []];
  if (!MAY_HOLD_MARKUP.test(source)) return { text: source, starts: undefined, offset, citations, links, hazards };
  const starts: number[] = [];
  let text = "";
  const show = (shown: string, from: number): void => {
    text += shown;
    for (let at = 0; at < shown.length; at++) starts.push(offset + from + at);
  };
  let copied = 0;
  // `matchAll` would copy the pattern for each line.
  for (let match = matchAt(MARKUP, source, 0); match; match = matchAt(MARKUP, source, copied)) {
    const [start, end] = [match.index, match.index + match[0].length];
    show(source.slice(copied, start), copied);
    const mark = (about: string): Mark => ({
      start: offset + start,
      end: offset + end,
      at: starts.length,
      text: about,
    });
    const { shown = "", labels = [], link, hazard, maySplitNumber } = effectOf(match, isKnownCitation);
    citations.push(...labels.map(mark));
    if (link) links.push(mark(link));
    if (hazard) hazards.push(mark(hazard));
    if (maySplitNumber && matches(AFTER_DIGIT, source, start) && isDigit(source.charCodeAt(end))) {
      hazards.push(mark("markup inside a number"));
    }
    show(shown, match.groups?.autolink ? start + 1 : start);
    copied = end;
  }
  show(source.slice(copied), copied);
  return { text, starts, offset, citations, links, hazards };
}

export function sourceOffset(visible: Visible, at: number): number {
  return visible.starts?.[at] ?? visible.offset + at;
}
