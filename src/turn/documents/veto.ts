import type { Claim, Evidence, TextEvidence } from "../../gate/index.js";
import type { ModelsConfig } from "../../models/config.js";
import type { Entailment, Inference } from "../../models/index.js";
import type { Vetoer } from "../turn.js";

type Settings = ModelsConfig["veto"];

const round = (chance: number): number => Math.round(chance * 1e4) / 1e4;

/** The passages that a claim rests on. With none, it rests on something that the model cannot read, such as a row. */
function premisesOf({ cited, places }: Claim, evidence: readonly Evidence[], { scope }: Settings): TextEvidence[] {
  const ids = new Set(cited.length > 0 ? cited : places.map(({ source }) => source));
  const sources = ids.size > 0 ? evidence.filter((item) => ids.has(item?.id)) : evidence;
  const passages = sources.filter(
    (item): item is TextEvidence => item?.kind === "text" && typeof item.text === "string",
  );
  const inScope = scope === "text" || passages.some(({ location }) => location?.document !== undefined);
  return inScope && (ids.size === 0 || passages.length === sources.length) ? passages : [];
}

function classOf({ entailment, contradiction }: Inference, settings: Settings): string | undefined {
  // Asked so that a score that is not a number vetoes.
  if (entailment >= settings.minEntailment && contradiction <= settings.maxContradiction) return undefined;
  return contradiction > settings.maxContradiction ? "nli-contradiction" : "nli-not-entailed";
}

/** Strikes each claim that none of its passages entails. */
export function entailmentVetoer(model: Entailment, settings: Settings): Vetoer {
  return async ({ evidence }, claims) => {
    const judged = claims.flatMap((claim, index) => {
      const premises = claim.framing || claim.failed ? [] : premisesOf(claim, evidence, settings);
      return premises.length > 0
        ? { index, pairs: premises.map(({ text }) => ({ premise: text, claim: claim.text })) }
        : [];
    });
    if (judged.length === 0) return { vetoes: [] };
    const [identity, inferences] = await Promise.all([
      model.identity(),
      model.infer(judged.flatMap(({ pairs }) => pairs)),
    ]);
    const scores = judged.map(({ index, pairs }) => {
      const own = inferences.splice(0, pairs.length).sort((one, other) => other.entailment - one.entailment);
      return { claim: index, ...(own.find((inference) => !classOf(inference, settings)) ?? (own[0] as Inference)) };
    });
    return {
      vetoes: scores.flatMap((score) => {
        const name = classOf(score, settings);
        return name ? { claim: score.claim, class: name } : [];
      }),
      notes: {
        entailment: {
          ...identity,
          ...settings,
          scores: scores.map((score) => ({
            ...score,
            entailment: round(score.entailment),
            contradiction: round(score.contradiction),
          })),
        },
      },
    };
  };
}
