import type { Assertion, CheckRequest, Evidence, Veto } from "./contract.js";
import type { Statement } from "./draft/statements.js";
import { type Finding, type FindingClass, finding, type Span, type Trace } from "./findings.js";
import { type Confinement, type Inquiry, judge, type Ruling } from "./judge.js";
import { isLongEnough, occursIn, quotePattern } from "./rules/quotation.js";

/** A sentence of a draft or one assertion: what passes, or is dropped, as a whole. */
export interface JudgedClaim extends Span {
  /** The draft, or the assertion's claim, that the offsets are in. */
  readonly written: string;
  readonly text: string;
  readonly findings: Finding[];
  readonly traces: readonly Trace[];
  readonly cited: readonly string[];
  readonly statesFact: boolean;
  /** An assertion has none. */
  readonly statement?: Statement;
}

/** Rules are blind to each other, so several may find one fault. The last has the most exact reason. */
function onceEach(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((one) => [`${one.class} ${one.start}`, one])).values()];
}

function sentenceClaim({ statement, findings, traces, statesFact, cited }: Ruling, written: string): JudgedClaim {
  const { start, end, text } = statement;
  const ids = [...new Set(cited.map(({ item }) => item.id))];
  return { written, start, end, text, findings: onceEach(findings), traces, cited: ids, statesFact, statement };
}

/** A claim that spans all that was written, and has nothing bound yet. */
function wholeClaim(written: string): JudgedClaim {
  return {
    written,
    start: 0,
    end: written.length,
    text: written,
    findings: [],
    traces: [],
    cited: [],
    statesFact: false,
  };
}

function refuse(claim: JudgedClaim, findingClass: FindingClass, reason: string): JudgedClaim {
  return { ...claim, findings: [finding(findingClass, claim, () => reason)] };
}

/** Where a quote stands in its source. In rows and JSON it has no offsets. */
function locate(quote: string, item: Evidence): Confinement | undefined {
  const pattern = quotePattern(quote);
  if (item.kind !== "text") {
    return occursIn(pattern, item.kind === "json" ? item.value : item.rows) ? { item, from: 0, to: 0 } : undefined;
  }
  const match = pattern.exec(item.text);
  return match ? { item, from: match.index, to: match.index + match[0].length } : undefined;
}

function assertionClaim({ source, quote, claim }: Assertion, inquiry: Inquiry): JudgedClaim {
  const whole = { ...wholeClaim(claim), cited: [source], statesFact: true };
  const [cited] = inquiry.citations.named(source);
  if (!cited) return refuse(whole, "invalid-citation", `${source} is not in this request's evidence.`);
  if (!isLongEnough(quote)) return refuse(whole, "altered-quotation", "The quote is shorter than 12 characters.");
  const confinement = locate(quote, cited.item);
  if (!confinement) return refuse(whole, "altered-quotation", `The quote is not in ${source}.`);
  const rulings = judge(claim, inquiry, confinement);
  const saysSomething = rulings.some(({ statesFact, findings }) => statesFact || findings.length > 0);
  if (!saysSomething) return refuse(whole, "unsupported-claim", "The claim states nothing.");
  return {
    ...whole,
    text: rulings.map(({ statement }) => statement.text).join(" "),
    findings: onceEach(rulings.flatMap(({ findings }) => findings)),
    traces: rulings.flatMap(({ traces }) => traces),
  };
}

export function judgeDraft(draft: string, inquiry: Inquiry): JudgedClaim[] {
  const claims = judge(draft, inquiry).map((ruling) => sentenceClaim(ruling, draft));
  const saysSomething = claims.some(({ text, findings }) => findings.length > 0 || /[\p{L}\p{N}]/u.test(text));
  return saysSomething
    ? claims
    : [refuse({ ...wholeClaim(draft), text: "" }, "empty-draft", "The draft says nothing.")];
}

export function judgeRequest(request: CheckRequest, inquiry: Inquiry, vetoes: readonly Veto[]): JudgedClaim[] {
  const { draft = "", assertions = [] } = request;
  const claims =
    assertions.length > 0 ? assertions.map((one) => assertionClaim(one, inquiry)) : judgeDraft(draft, inquiry);
  for (const veto of vetoes) {
    // A veto that names no claim still counts, against the first.
    const claim = claims[veto.claim] ?? (claims[0] as JudgedClaim);
    const struck = finding("unsupported-claim", claim, () => "A model vetoed this claim.");
    claim.findings.push({ ...struck, veto: veto.class });
  }
  return claims;
}
