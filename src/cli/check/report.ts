import type { Evidence, Explanation, Verdict, Veto } from "../../gate/index.js";
import { STRUCK } from "../../judge/failure.js";
import type { Answer } from "../../turn/contract.js";
import { columns } from "../columns.js";
import { describePlace, valueAt } from "../places.js";

const HEADINGS: Readonly<Record<Verdict["outcome"], string>> = {
  pass: "PASSED",
  partial: "PARTLY PASSED: the sentences that failed were dropped",
  withheld: "WITHHELD",
  vouched: "VOUCHED",
  observed: "OBSERVED",
  abstained: "ABSTAINED",
};
const QUOTE_CHARACTERS = 72;

function quote(value: unknown): string {
  const text = String(value).replace(/\s+/g, " ");
  return `"${text.length > QUOTE_CHARACTERS ? `${text.slice(0, QUOTE_CHARACTERS - 1)}…` : text}"`;
}

// Indented, so that a line of someone's text can never pass for one of our headings.
const indent = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, "  ");
const section = (heading: string, body: string): string[] => (body ? [`${heading}\n${indent(body)}`] : []);

function facts({ text, bindings }: Verdict, evidence: readonly Evidence[], isVouched: boolean): string {
  const rows = bindings
    .filter(({ vouched = false }) => vouched === isVouched)
    .map((binding) => {
      const value = valueAt(evidence, binding);
      const found =
        value === undefined || Object(value) === value ? "" : `: ${value === null ? "empty" : quote(value)}`;
      return [quote(text.slice(binding.start, binding.end)), "←", describePlace(evidence, binding) + found];
    });
  return columns(rows, "left");
}

function findings(verdict: Verdict, explanation: Explanation | undefined, enforced: boolean): string {
  const lines = explanation?.findings.length
    ? explanation.findings
        .filter((finding) => finding.enforced === enforced)
        .map((finding) => `${quote(finding.text)} (${finding.class})\n${indent(finding.reason)}`)
    : [];
  // A judge's finding is in the verdict, but the gate alone cannot explain it.
  const unexplained = verdict.findings.filter(
    (finding) => finding.enforced === enforced && !explanation?.findings.some((one) => one.class === finding.class),
  );
  return [...lines, ...unexplained.map((finding) => `${finding.class} × ${finding.count}`)].join("\n");
}

/** The words that the local judge doubted most, in each sentence that it struck. */
export function doubted({ provenance }: Verdict): Veto[] {
  const { doubts = [], maxDoubt = 1 } = (provenance as Answer["provenance"]).judge ?? {};
  return doubts.flatMap(({ claim, doubt, ...words }) => (doubt > maxDoubt ? { claim, class: STRUCK, words } : []));
}

/** Without an explanation, nothing of a withheld draft is in the report. */
export function report(verdict: Verdict, evidence: readonly Evidence[], given?: Explanation): string {
  // The gate alone would explain why it withholds what the judge has vouched for.
  const explanation = verdict.outcome === "vouched" ? undefined : given;
  const refusals = findings(verdict, explanation, true);
  const isFallback = verdict.outcome === "withheld";
  const { receipt, error, provenance } = verdict as Partial<Answer>;
  return [
    HEADINGS[verdict.outcome] + (isFallback || !verdict.text ? "" : `\n${indent(verdict.text)}`),
    ...section("Facts", isFallback ? "" : facts(verdict, evidence, false)),
    ...section(`On the word of ${provenance?.judge?.model}`, facts(verdict, evidence, true)),
    ...section(explanation ? "Refused" : "Refused (--explain gives each reason)", refusals),
    ...section("Why", error ?? ""),
    ...section(
      verdict.outcome === "vouched" ? "Left untraced by the gate" : "Noted, but allowed at this strictness",
      findings(verdict, explanation, false),
    ),
    ...section("The reader gets this instead", isFallback && !explanation ? verdict.text : ""),
    ...(receipt ? [`Recorded as ${receipt.id}`] : []),
  ].join("\n\n");
}
