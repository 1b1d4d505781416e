import { expect } from "vitest";
import { chatJudge, review } from "../../src/judge/index.js";
import { depots, gate, retention, table } from "../gate/support.js";

export const BOTH = { strike: true, vouch: true };

export const invoices = table(
  "invoices",
  ["invoice", "vendor", { name: "amount", unit: "USD" }, "due", { name: "term", unit: "days" }],
  [
    ["INV-204", "Alder Supply", 1250, "2027-03-15", 45],
    ["INV-377", "Birch Freight", 980, "2027-04-02", 60],
  ],
);
export const EVIDENCE = [depots, invoices, retention];

/** Gives each point that the prompt lists the places that `at` has for its text, or else for its kind. */
export function replyTo(prompt: string, at: Record<string, string | string[]>) {
  const points = [...prompt.split("\n\nPOINTS\n")[1].matchAll(/^(\d+)\. (\w+)(?: "(.*)")? in sentence/gm)];
  const places = points.map(([, point, kind, text]) => ({
    point: Number(point),
    at: [at[text] ?? at[kind] ?? []].flat(),
  }));
  return { unsupported: [], places };
}

/** Puts a draft to a chat judge that answers with `reply(prompt)`. */
export async function heard(draft: string, reply, { powers = BOTH, evidence = EVIDENCE, using = gate } = {}) {
  const prompts: string[] = [];
  const judge = chatJudge("scripted", powers, async (instructions, prompt) => {
    prompts.push(`${instructions}\n\n${prompt}`);
    return { reply: await reply(prompt) };
  });
  const result = await review(using, [judge], { evidence, draft });
  const classes = result.verdict.findings.filter(({ enforced }) => enforced).map((finding) => finding.class);
  return { ...result, outcome: result.verdict.outcome, classes, prompts };
}

export const pointing = (at: Record<string, string | string[]>) => (prompt: string) => replyTo(prompt, at);

/** A pattern has a true choice and then false ones, in braces. */
export async function expectOnlyTheFirstVouched(pattern: string, outcomeOf: (draft: string) => Promise<string>) {
  const [before, choices, after] = pattern.split(/[{}]/);
  const drafts = choices.split("|").map((choice) => before + choice + after);
  const outcomes = await Promise.all(drafts.map(async (draft) => [draft, await outcomeOf(draft)]));
  expect(outcomes).toEqual(drafts.map((draft, at) => [draft, at === 0 ? "vouched" : "withheld"]));
}
