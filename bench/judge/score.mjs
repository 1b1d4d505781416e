import { review } from "../../dist/turn.js";

export const ENDS = {
  pass: "`pass`",
  vouched: "`vouched`",
  gate: "Stopped by the gate",
  struck: "Struck",
  unverified: "Place not verified",
  failed: "No usable reply",
};

export const requestOf = ({ label: _label, group: _group, ...request }) => request;
export const groupOf = ({ group, label }) => group ?? (label.expect === "pass" ? "true" : label.hard ? "hard" : "soft");

function endOf({ verdict: { outcome, findings }, error }) {
  if (outcome !== "withheld") return outcome;
  if (error) return "failed";
  const classes = findings.map((finding) => finding.class);
  if (classes.includes("judge-struck")) return "struck";
  return classes.includes("judge-unverified") ? "unverified" : "gate";
}

/** For each group of cases, how many came to each end. */
export async function score(gate, judges, cases, onEach = () => {}) {
  const groups = {};
  for (const one of cases) {
    const started = performance.now();
    const reviewed = await review(gate, judges, requestOf(one));
    const [group, end] = [groupOf(one), endOf(reviewed)];
    groups[group] ??= Object.fromEntries(Object.keys(ENDS).map((name) => [name, 0]));
    groups[group][end]++;
    onEach(one, end, reviewed, performance.now() - started);
  }
  return groups;
}
