import type { Span } from "../findings.js";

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
const MAY_HOLD_MARKUP = /[^ -%'-);=>-Z^a-}]/;
const PLAIN_TAG = /^(?:b|i|em|strong|u|code|span|mark|p|br|ul|ol|li|div)$/i;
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
  return /\s/.test(character) ? " " : /[\uff01-\uff5e]/.test(character) ? character.normalize("NFKC") : character;
}

/** The labels inside one pair of brackets, or undefined when the brackets are ordinary punctuation. */
function citationLabels(inside: string, isKnown: (label: string) => boolean): string[] | undefined {
  if (isKnown(inside)) return [inside];
  const labels = inside
    .replace(/^(?:\^|(?:sources?|refs?|rows?):? )/i, "")
    .split(/[,;]/)
    .map((label) => label.trim());
  return labels.every((label) => isKnown(label) || /^\S+$/.test(label)) ? labels : undefined;
}

export type CitationTest = ((label: string) => boolean) | undefined;

export function readVisible(source: string, offset: number, isKnownCitation: CitationTest): Visible {
  const [citations, links, hazards]: [Mark[], Mark[], Mark[]] = [[], [], []];
  if (!MAY_HOLD_MARKUP.test(source)) return { text: source, starts: undefined, offset, citations, links, hazards };
  const starts: number[] = [];
  let text = "";
  let copied = 0;
  const copyTo = (end: number): void => {
    text += source.slice(copied, end);
    while (copied < end) starts.push(offset + copied++);
  };
  for (const match of source.matchAll(MARKUP)) {
    const {
      escaped,
      comment,
      autolink,
      tag,
      attributes,
      entity,
      target,
      citation,
      strike,
      emphasis,
      control,
      variant,
    } = match.groups ?? {};
    const end = match.index + match[0].length;
    copyTo(match.index);
    const mark = (about: string): Mark => ({
      start: offset + match.index,
      end: offset + end,
      at: starts.length,
      text: about,
    });
    const labels = citation === undefined || !isKnownCitation ? undefined : citationLabels(citation, isKnownCitation);
    let shown = escaped ?? "";
    if (labels) citations.push(...labels.map(mark));
    else if (citation !== undefined) {
      if (/[<&\\~]|[^ -~]/.test(citation)) hazards.push(mark("brackets around markup"));
      continue;
    } else if (target !== undefined) links.push(mark(target));
    else if (comment !== undefined && !/^<!--\s*-->$/.test(comment)) hazards.push(mark("an HTML comment"));
    else if (strike) hazards.push(mark("struck-out text"));
    else if (control) hazards.push(mark("a character that is invisible or changes how others are shown"));
    else if (variant) shown = plainForm(variant);
    else if (autolink) shown = autolink;
    else if (tag) {
      if (!PLAIN_TAG.test(tag) || !/^ ?\/?>$/.test(attributes ?? ""))
        hazards.push(mark("HTML that can hide or change text"));
      if (/^(?:p|br|ul|ol|li|div)$/i.test(tag)) shown = "\n";
    } else if (entity) {
      shown = decodeEntity(entity) ?? "";
      if (shown === "") hazards.push(mark("a character reference that the gate does not read"));
    }
    const splitsNumber =
      shown === "" &&
      /\d[.,]?$/.test(source.slice(Math.max(0, match.index - 2), match.index)) &&
      /^\d/.test(source[end] ?? "");
    // Whether these digits join depends on the renderer.
    if (splitsNumber && (labels || emphasis?.length === 1)) hazards.push(mark("markup inside a number"));
    for (let at = 0; at < shown.length; at++) starts.push(offset + match.index + (autolink ? at + 1 : 0));
    text += shown;
    copied = end;
  }
  copyTo(source.length);
  return { text, starts, offset, citations, links, hazards };
}

export function sourceOffset(visible: Visible, at: number): number {
  return visible.starts?.[at] ?? visible.offset + at;
}
