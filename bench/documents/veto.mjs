import { join } from "node:path";
import { entailmentVetoer } from "factlatch/deployment";
import { readCases, split } from "../lib/cases.mjs";
import { printTable } from "../lib/markdown.mjs";
import { cacheScores, digest, percent, withSite } from "./site.mjs";

const SETS = ["summedits", "ragtruth-qa", "ragtruth-summary"];
const CHECKS = {
  "No gate": () => true,
  "Model alone": ({ struck }) => !struck.alone,
  "Model alone, `premise: whole`": ({ struck }) => !struck.aloneWhole,
  "Gate alone": ({ failed }) => !failed,
  "Gate, then model": ({ failed, struck }) => !failed && !struck.after,
  "Gate, then model, `premise: whole`": ({ failed, struck }) => !failed && !struck.afterWhole,
};

/** A claim is a sentence that is not framing. It is unsupported if it overlaps a span that the labels mark. */
async function claimsOf({ label, ...request }, gate, closest, whole) {
  const { claims } = gate.explain(request);
  const unchecked = claims.map((claim) => ({ ...claim, failed: false, cited: [], places: [] }));
  const struckBy = async (vetoer, some) => (await vetoer(request, some)).vetoes.map(({ claim }) => claim);
  const vetoes = Object.entries({
    alone: await struckBy(closest, unchecked),
    aloneWhole: await struckBy(whole, unchecked),
    after: await struckBy(closest, claims),
    afterWhole: await struckBy(whole, claims),
  });
  const marked = label.expect === "pass" ? [] : (label.spans ?? [{ start: 0, end: request.draft.length }]);
  return claims.flatMap(({ start, end, framing, failed }, at) => {
    const supported = !marked.some((span) => span.start < end && start < span.end);
    const struck = Object.fromEntries(vetoes.map(([name, indexes]) => [name, indexes.includes(at)]));
    return framing ? [] : { supported, failed, struck };
  });
}

export function veto(options) {
  return withSite(options, ["entailment"], async ({ gate, models, config }) => {
    await cacheScores(models, options);
    const vetoers = ["closest", "whole"].map((premise) =>
      entailmentVetoer(models.entailment, { ...config.models.veto, scope: "text", premise }),
    );
    const rows = [];
    for (const name of SETS) {
      // The sample is the cases of the half whose ids hash lowest.
      const cases = split(readCases(join(options.shared, `cases/public/${name}.jsonl`)))
        [options.half].sort((one, other) => digest(one.id).localeCompare(digest(other.id)))
        .slice(0, Number(options.sample));
      const claims = [];
      for (const one of cases) claims.push(...(await claimsOf(one, gate, ...vetoers)));
      const supported = claims.filter((claim) => claim.supported).length;
      for (const [check, shows] of Object.entries(CHECKS)) {
        const shown = claims.filter(shows);
        const right = shown.filter((claim) => claim.supported).length;
        rows.push([name, check, shown.length, percent(right, shown.length), percent(supported - right, supported)]);
      }
    }
    printTable(
      `Claims in ${options.sample} answers from each set (engine ${gate.engineId})`,
      ["Set", "Check", "Claims shown", "Shown that are supported", "True claims lost"],
      rows,
    );
  });
}
