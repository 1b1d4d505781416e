import type { Label } from "../../../audit/index.js";
import type { Cause, Standing } from "../../../audit/review/readiness.js";
import { labelledCases, type TrafficQuery } from "../../../audit/review/traffic.js";
import { createGate } from "../../../gate/index.js";
import { onTrial, policyOf } from "../../../turn/config/load.js";
import { withProfile } from "../../../turn/config/profiles.js";
import { type ProfileReadiness, readiness as readinessOf } from "../../../turn/readiness.js";
import { columns } from "../../columns.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { operator, withAudit, withUnexpired } from "./session.js";

const CAUSES_SHOWN = 3;
const HEADINGS = ["", "answers", "would withhold", "refuted", "classes", "untraced words"];

export function label(options: SharedOptions & { readonly as?: string }, id: string, word: Label): Promise<void> {
  return withAudit(options, async (audit) => {
    await audit.label(id, word, operator(), { principal: options.as });
    await print(`Labelled ${word}.`);
  });
}

export function cases(options: SharedOptions & TrafficQuery): Promise<void> {
  return withUnexpired(options, async (audit) => {
    for await (const line of labelledCases(audit, options)) await print(line.trimEnd());
  });
}

function row(name: string, { answers, withheld, refuted, classes, words }: Standing): string[] {
  const listed = (causes: readonly Cause[]) =>
    causes.slice(0, CAUSES_SHOWN).map((cause) => `${cause.name} (${cause.answers})`);
  return [name, ...[answers, withheld, refuted].map(String), listed(classes).join(", "), listed(words).join(", ")];
}

function describe(one: ProfileReadiness): string {
  const { profile, answers, tools, rightButWithheld, wrongButPassed } = one;
  if (answers === 0) return `Profile ${profile} has no recorded drafts.`;
  const rows = [HEADINGS, row(`profile ${profile}`, one), ...tools.map((each) => row(`  ${each.tool}`, each))];
  const labels = `Labelled right, but would be withheld: ${rightButWithheld}. Labelled wrong, but would pass: ${wrongButPassed}.`;
  return `${columns(rows, "left")}\n${labels}`;
}

export function readiness(options: SharedOptions & TrafficQuery & { readonly json?: boolean }): Promise<void> {
  return withUnexpired(options, async (audit, _store, config) => {
    const all = await readinessOf(audit, config, options, async (name) =>
      createGate(await policyOf(onTrial(withProfile(config, name), options))),
    );
    await print(options.json ? JSON.stringify(all) : all.map(describe).join("\n\n"));
  });
}
