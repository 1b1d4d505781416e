import { type Assertion, FactlatchError } from "../../gate/index.js";
import { calculate } from "../../sources/calculator/tool.js";
import type { Asking } from "../agent.js";
import { TurnFailure } from "../failure.js";
import { system, user } from "../model/client.js";
import {
  CALCULATION_GUIDANCE,
  calculatingSchema,
  GUIDANCE,
  passagesPrompt,
  replySchema,
  TABLE_GUIDANCE,
} from "./prompt.js";

const MOST_CALCULATIONS = 20;

/** Asks the model what the evidence says. Over tables it may first ask for calculations, which join the evidence. */
export async function assertionsFor(
  { turn, question, history, model }: Asking,
  classes?: readonly string[],
): Promise<readonly Assertion[]> {
  const { turn: settings, policy } = turn.services.config;
  const hasTables = turn.evidence.some(({ kind }) => kind === "table");
  const calculates = hasTables && settings.calculator;
  const guidance = system(
    [GUIDANCE, hasTables && TABLE_GUIDANCE, calculates && CALCULATION_GUIDANCE].filter(Boolean).join("\n"),
  );
  const refusals: string[] = [];
  for (let step = 0; step < settings.maxSteps; step++) {
    turn.progress({ step: "model" });
    const prompt = [guidance, ...history, user(passagesPrompt(question, turn.evidence, classes, refusals))];
    if (!calculates) return (await model.structured(prompt, replySchema)).assertions;
    const { calculations = [], assertions } = await model.structured(prompt, calculatingSchema);
    const before = turn.evidence.length + refusals.length;
    for (const call of calculations.slice(0, MOST_CALCULATIONS)) {
      turn.progress({ step: "fetch", source: "calculate" });
      try {
        turn.add(calculate(call, turn.evidence, policy.locale));
      } catch (error) {
        if (!(error instanceof FactlatchError)) throw error;
        if (!refusals.includes(error.message)) refusals.push(error.message);
      }
    }
    // Claims that came with a new calculation were written before its result was known.
    const isNew = turn.evidence.length + refusals.length > before;
    if (!isNew && (assertions.length > 0 || calculations.length === 0)) return assertions;
  }
  throw new TurnFailure("model-loop", "The model kept calculating and wrote no answer (turn.maxSteps).");
}
