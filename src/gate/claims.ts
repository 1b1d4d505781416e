import type { Assertion, CheckRequest, Veto } from "./contract.js";
import { type Finding, finding, type Span, type Trace } from "./findings.js";
import { type Inquiry, judge, type Ruling } from "./judge.js";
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
  readonly ruling?: Ruling;
}

function sentenceClaim(ruling: Ruling, written: string): JudgedClaim {
  const { statement, findings, traces, statesFact } = ruling;
  const cited = [...new Set(ruling.cited.map(({ item }) => item.id))];
  return {
    written,
    start: statement.start,
    end: statement.end,
    text: statement.text,
    findings,
    traces,
    cited,
    statesFact,
    ruling,
  };
}

function assertionClaim({ source, quote, claim }: Assertion, inquiry: Inquiry): JudgedClaim {
  const whole = {
    written: claim,
    start: 0,
    end: claim.length,
    text: claim,
    traces: [],
    cited: [source],
    statesFact: true,
  };
  const refused = (findingClass: Finding["class"], reason: string): JudgedClaim => ({
    ...whole,
    findings: [finding(findingClass, whole, () => reason)],
  });
  const [cited] = inquiry.citations.named(source);
  if (!cited) return refused("invalid-citation", `${source} is not in this request's evidence.`);
  if (!isLongEnough(quote)) return refused("altered-quotation", "The quote is shorter than 12 characters.");
  const { item } = cited;
  const pattern = quotePattern(quote);
  const match = item.kind === "text" ? pattern.exec(item.text) : undefined;
  if (item.kind === "text" ? !match : !occursIn(pattern, item.kind === "json" ? item.value : item.rows))
    return refused("altered-quotation", `The quote is not in ${source}.`);
  const from = match?.index ?? 0;
  const rulings = judge(claim, inquiry, { item, from, to: from + (match?.[0].length ?? 0) });
  if (!rulings.some(({ statesFact, findings }) => statesFact || findings.length > 0))
    return refused("unsupported-claim", "The claim states nothing.");
  return {
    ...whole,
    text: rulings.map(({ statement }) => statement.text).join(" "),
    findings: rulings.flatMap(({ findings }) => findings),
    traces: rulings.flatMap(({ traces }) => traces),
  };
}

export function judgeDraft(draft: string, inquiry: Inquiry): JudgedClaim[] {
  const claims = judge(draft, inquiry).map((ruling) => sentenceClaim(ruling, draft));
  if (claims.some(({ text, findings }) => findings.length > 0 || /[\p{L}\p{N}]/u.test(text))) return claims;
  const whole = { start: 0, end: draft.length };
  return [
    {
      ...whole,
      written: draft,
      text: "",
      findings: [finding("empty-draft", whole, () => "The draft says nothing.")],
      traces: [],
      cited: [],
      statesFact: false,
    },
  ];
}

export function judgeRequest(
  { draft, assertions }: CheckRequest,
  inquiry: Inquiry,
  vetoes: readonly Veto[],
): JudgedClaim[] {
  const claims = assertions?.length
    ? assertions.map((assertion) => assertionClaim(assertion, inquiry))
    : judgeDraft(draft ?? "", inquiry);
  for (const veto of vetoes) {
    // A veto that names no claim still counts, against the first.
    const claim = claims[veto.claim] ?? (claims[0] as JudgedClaim);
    claim.findings.push({
      ...finding("unsupported-claim", claim, () => "A model vetoed this claim."),
      veto: veto.class,
    });
  }
  return claims;
}
