import { join } from "node:path";
import { entailmentJudge } from "factlatch/deployment";
import { readCases, split } from "../lib/cases.mjs";
import { printTable } from "../lib/markdown.mjs";
import { cacheScores, cuad, digest, percent, withSite } from "./site.mjs";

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
  const struckBy = async (judge, some) =>
    (await judge.hear({ request, claims: some })).struck.map(({ claim }) => claim);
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

const judgesOf = ({ entailment }, config) =>
  ["closest", "whole"].map((premise) => entailmentJudge(entailment, { ...config.models.veto, scope: "text", premise }));

/** The easiest true answer: a gold sentence of a contract, as both quote and claim, from the hit that holds it. */
export function copied(options) {
  const { files, questions } = cuad(options, options.half);
  return withSite(options, ["entailment"], async ({ gate, documents, models, config }) => {
    await cacheScores(models, options);
    await documents.ingest([...files.values()]);
    const claims = new Map();
    for (const { question, doc, gold } of questions) {
      const quote = gold?.find(({ text }) => /^[A-Z][^\n]{40,}\.$/.test(text))?.text;
      const evidence = quote && (await documents.search(question, { documents: [doc] })).evidence;
      const source = evidence?.find(({ text }) => text.includes(quote))?.id;
      if (!source) continue;
      const request = { question, evidence, assertions: [{ source, quote, claim: quote }], label: { expect: "pass" } };
      claims.set(quote, await claimsOf(request, gate, ...judgesOf(models, config)));
    }
    const rows = Object.entries(CHECKS)
      .filter(([check]) => check.startsWith("Gate"))
      .map(([check, shows]) => [
        check,
        percent([...claims.values()].filter((own) => own.every(shows)).length, claims.size),
      ]);
    printTable(`${claims.size} sentences copied from contracts (engine ${gate.engineId})`, ["Check", "Shown"], rows);
  });
}

export function veto(options) {
  return withSite(options, ["entailment"], async ({ gate, models, config }) => {
    await cacheScores(models, options);
    const judges = judgesOf(models, config);
    const rows = [];
    for (const name of SETS) {
      // The sample is the cases of the half whose ids hash lowest.
      const cases = split(readCases(join(options.shared, `cases/public/${name}.jsonl`)))
        [options.half].sort((one, other) => digest(one.id).localeCompare(digest(other.id)))
        .slice(0, Number(options.sample));
      const claims = [];
      for (const one of cases) claims.push(...(await claimsOf(one, gate, ...judges)));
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
