import type { Claim, Evidence, TextEvidence } from "../../gate/index.js";
import { type Judge, localJudge, type Matter, type Opinion } from "../../judge/index.js";
import type { ModelsConfig } from "../../models/config.js";
import type { Entailment, Inference, Models } from "../../models/index.js";
import { closestSentences } from "./closest.js";

type Settings = ModelsConfig["veto"];

const SHOUTED_WORDS = 4;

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

/** Liability clauses are often in capitals, in which the model misses both likenesses and differences. */
const calm = (text: string): string =>
  text.replace(/\P{Ll}{20,}(?!\p{Ll})/gu, (run) =>
    (run.match(/\p{Lu}{2,}/gu)?.length ?? 0) >= SHOUTED_WORDS ? run.toLowerCase() : run,
  );

interface Score extends Inference {
  readonly premise: Settings["premise"];
}

/**
 * Small entailment models learn from single sentences. Given a whole passage, they doubt even a sentence copied from
 * it, so by default they first read the claim's closest sentences alone.
 */
async function scoreOf(model: Entailment, claim: string, passages: string[], settings: Settings): Promise<Score> {
  const scores: Score[] = [];
  const read = async (premise: Score["premise"], texts: readonly string[]): Promise<Score | undefined> => {
    const inferences = await model.infer(texts.map((text) => ({ premise: calm(text), claim: calm(claim) })));
    scores.push(...inferences.map((inference) => ({ ...inference, premise })));
    return scores.sort((one, other) => other.entailment - one.entailment).find((score) => !classOf(score, settings));
  };
  const early = settings.premise === "closest" ? await read("closest", [closestSentences(claim, passages)]) : undefined;
  return early ?? (await read("whole", passages)) ?? (scores[0] as Score);
}

/** A judge that strikes each claim that none of its passages entails. */
export function entailmentJudge(model: Entailment, settings: Settings): Judge {
  const hear = async ({ request: { evidence }, claims }: Matter): Promise<Opinion> => {
    const scoring = claims.flatMap((claim, index) => {
      const passages = claim.framing || claim.failed ? [] : premisesOf(claim, evidence, settings);
      if (passages.length === 0) return [];
      const texts = passages.map(({ text }) => text);
      return scoreOf(model, claim.text, texts, settings).then((score) => ({ claim: index, ...score }));
    });
    if (scoring.length === 0) return { struck: [] };
    const [identity, ...scores] = await Promise.all([model.identity(), ...scoring]);
    return {
      struck: scores.flatMap((score) => {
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
  return { powers: { strike: true }, hear };
}

/**
 * What strikes claims from documents: the local judge, unless a stock entailment model is named or is the only one
 * installed. Either way its scores are the provenance's `entailment`.
 */
export function documentsJudge({ judge, entailment }: Models, settings: ModelsConfig): Judge | undefined {
  if (!judge || settings.entailment !== "auto") return entailment && entailmentJudge(entailment, settings.veto);
  const judges = (claim: Claim, { request }: Matter): boolean =>
    !claim.framing && !claim.failed && premisesOf(claim, request.evidence, settings.veto).length > 0;
  const { powers, hear } = localJudge(judge, { strike: true }, { maxDoubt: settings.maxDoubt, judges });
  return {
    powers,
    async hear(matter, signal) {
      const { struck, notes } = await hear(matter, signal);
      return { struck, ...(notes && { notes: { entailment: notes.judge } }) };
    },
  };
}
