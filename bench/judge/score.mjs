import { review } from "../../dist/turn.js";
import { requestOf } from "./transcripts.mjs";

const groupOf = ({ expect, hard }) => (expect === "pass" ? "true" : hard ? "hard" : "soft");

function endOf({ verdict: { outcome, findings }, error }) {
  if (outcome !== "withheld") return outcome;
  if (error) return "failed";
  const classes = findings.map((finding) => finding.class);
  if (classes.includes("judge-struck")) return "struck";
  return classes.includes("judge-unverified") ? "unverified" : "gate";
}

/** For true drafts, hard slips and soft slips: the ids of the cases that came to each end. */
export async function score(gate, judges, cases) {
  const ends = () => ({ pass: [], vouched: [], gate: [], struck: [], unverified: [], failed: [] });
  const groups = { true: ends(), hard: ends(), soft: ends() };
  for (const one of cases) groups[groupOf(one.label)][endOf(await review(gate, judges, requestOf(one)))].push(one.id);
  return groups;
}
