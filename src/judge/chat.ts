/** A chat model as a judge. Nothing that it writes is kept but sentence numbers, addresses and quotes. */
import { z } from "zod";
import type { Docket } from "../gate/index.js";
import type { Judge, Opinion, Powers } from "./contract.js";
import { JudgeFailure, STRUCK } from "./failure.js";
import { ABOUT_SUMS, INSTRUCTIONS, promptFor } from "./prompt.js";

/** About 100,000 tokens of rows. */
export const LONGEST_PROMPT = 300_000;
const MOST_PLACES = 2_000;

export const replySchema = z.strictObject({
  unsupported: z.array(z.int()),
  places: z.array(z.strictObject({ point: z.int(), at: z.array(z.string()) })),
});

export interface Exchange {
  /** The model's reply, parsed from JSON. */
  readonly reply: unknown;
  readonly inputTokens?: number | undefined;
  readonly outputTokens?: number | undefined;
  readonly milliseconds?: number | undefined;
}

/** One call to a model. */
export type Chat = (instructions: string, prompt: string, signal?: AbortSignal) => Promise<Exchange>;

function opinionOf(reply: unknown, { sentences, points = [] }: Docket): Opinion {
  const { data } = replySchema.safeParse(reply);
  const isSound =
    data?.unsupported.every((number) => sentences[number - 1] !== undefined) &&
    data.places.flatMap(({ at }) => at).length <= MOST_PLACES;
  if (!data || !isSound) throw new JudgeFailure("The judge's reply did not fit the schema that it was given.");
  const struck = [...new Set(data.unsupported)].map((number) => ({ claim: number - 1, class: STRUCK }));
  const pointers = points.map(({ text: _text, ...point }, at) => ({
    ...point,
    places: data.places.flatMap((given) => (given.point === at + 1 ? given.at : [])),
  }));
  return { struck, pointers };
}

export function chatJudge(model: string, powers: Powers, chat: Chat): Judge {
  const instructions = powers.calculate ? `${INSTRUCTIONS}\n\n${ABOUT_SUMS}` : INSTRUCTIONS;
  return {
    powers,
    async hear({ request, docket }, signal) {
      const prompt = promptFor(request.question, docket);
      if (prompt.length > LONGEST_PROMPT)
        throw new JudgeFailure(`The evidence is too long for the judge: over ${LONGEST_PROMPT} characters.`);
      const { reply, ...used } = await chat(instructions, prompt, signal);
      return { ...opinionOf(reply, docket), notes: { judge: { model, ...used } } };
    },
  };
}
