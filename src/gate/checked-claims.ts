import type { Assertion, CheckRequest, Evidence, Veto } from "./contract.js";
import type { Statement } from "./draft/statements.js";
import type { Confinement } from "./evidence/opened.js";
import { type Finding, type FindingClass, refuted, type Span, type Trace, untraced } from "./findings.js";
import type { Inquiry } from "./inquiry.js";
import { distinct, onceEach } from "./lists.js";
import { isLongEnough, quotePattern } from "./rules/quotation.js";
import { type Ruling, ruleOnDraft } from "./rulings.js";

/** A sentence of a draft or one assertion: what passes, or is dropped, as a whole. */
export interface CheckedClaim extends Span {
  /** The draft, or the assertion's claim, that the offsets are in. */
  readonly written: string;
  readonly text: string;
  readonly findings: Finding[];
  readonly traces: readonly Trace[];
  readonly cited: readonly string[];
  readonly statesFact: boolean;
  /** An assertion has none. */
  readonly statement?: Statement;
  /** Its own sentence, or all of an assertion's. */
  readonly statements: readonly Statement[];
}

/** Rules are blind to each other, so several may find one fault. The last has the most exact reason. */
const eachFaultOnce = (findings: Finding[]): Finding[] =>
  onceEach(findings, (one) => `${one.class} ${one.certainty} ${one.start}`);

function sentenceClaim({ statement, findings, traces, statesFact, cited }: Ruling, written: string): CheckedClaim {
  const { start, end, text } = statement;
  return {
    written,
    start,
    end,
    text,
    findings: eachFaultOnce(findings),
    traces,
    cited: distinct(cited.map(({ item }) => item.id)),
    statesFact,
    statement,
    statements: [statement],
  };
}

/** A claim that spans all that was written, and has nothing bound yet. */
function wholeClaim(written: string): CheckedClaim {
  return {
    written,
    start: 0,
    end: written.length,
    text: written,
    findings: [],
    traces: [],
    cited: [],
    statesFact: false,
    statements: [],
  };
}

function refuse(claim: CheckedClaim, findingClass: FindingClass, reason: string): CheckedClaim {
  return { ...claim, findings: [refuted(findingClass, claim, () => reason)] };
}

/** Where a quote stands in its source. Rows and JSON need no quote, since the claim is bound to their cells. */
function locate(quote: string, item: Evidence): Confinement | undefined {
  if (item.kind !== "text") return { item, from: 0, to: Number.POSITIVE_INFINITY };
  const match = quotePattern(quote).exec(item.text);
  return match ? { item, from: match.index, to: match.index + match[0].length } : undefined;
}

function assertionClaim({ source, quote, claim }: Assertion, inquiry: Inquiry): CheckedClaim {
  const whole = { ...wholeClaim(claim), cited: [source], statesFact: true };
  const [cited] = inquiry.citations.named(source);
  if (!cited) return refuse(whole, "invalid-citation", `${source} is not in this request's evidence.`);
  if (cited.item.kind === "text" && !isLongEnough(quote))
    return refuse(whole, "altered-quotation", "The quote is shorter than 12 characters.");
  const confinement = locate(quote, cited.item);
  if (!confinement) return refuse(whole, "altered-quotation", `The quote is not in ${source}.`);
  const rulings = ruleOnDraft(claim, inquiry, confinement);
  const saysSomething = rulings.some(({ statesFact, findings }) => statesFact || findings.length > 0);
  if (!saysSomething) return refuse(whole, "unsupported-claim", "The claim states nothing.");
  return {
    ...whole,
    text: rulings.map(({ statement }) => statement.text).join(" "),
    findings: eachFaultOnce(rulings.flatMap(({ findings }) => findings)),
    traces: rulings.flatMap(({ traces }) => traces),
    statements: rulings.map(({ statement }) => statement),
  };
}

export function checkDraft(draft: string, inquiry: Inquiry): CheckedClaim[] {
  const claims = ruleOnDraft(draft, inquiry).map((ruling) => sentenceClaim(ruling, draft));
  const saysSomething = claims.some(({ text, findings }) => findings.length > 0 || /[\p{L}\p{N}]/u.test(text));
  return saysSomething
    ? claims
    : [refuse({ ...wholeClaim(draft), text: "" }, "empty-draft", "The draft says nothing.")];
}

export function checkRequest(request: CheckRequest, inquiry: Inquiry, vetoes: readonly Veto[]): CheckedClaim[] {
  const { draft = "", assertions = [] } = request;
  const claims =
    assertions.length > 0 ? assertions.map((one) => assertionClaim(one, inquiry)) : checkDraft(draft, inquiry);
  for (const veto of vetoes) {
    // A veto that names no claim still counts, against the first.
    const claim = claims[veto.claim] ?? (claims[0] as CheckedClaim);
    const struck = untraced("unsupported-claim", veto.words ?? claim, () => "A judge struck this claim.");
    claim.findings.push({ ...struck, veto: veto.class });
  }
  return claims;
}
