/** The deployment's judge: a chat model, or the local one. */
import { FactlatchError } from "../gate/index.js";
import { chatJudge, replySchema } from "../judge/chat.js";
import { JudgeFailure } from "../judge/failure.js";
import { type Chat, type Judge, localJudge } from "../judge/index.js";
import { type Doubter, type Models, openModels } from "../models/index.js";
import { type Config, judgeSchema } from "./config/schema.js";
import { TurnFailure } from "./failure.js";
import { type Message, ModelClient, type SdkModel, system, user } from "./model/client.js";
import { connectModel } from "./model/connect.js";

/** Anthropic caches only up to a mark. Other providers cache any repeated start, and ignore it. */
const cached = (message: Message): Message => ({
  ...message,
  providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },
});

/** A batch would otherwise send every call at once, and most would time out in the server's queue. */
function atMost(calls: number, chat: Chat): Chat {
  const waiting: (() => void)[] = [];
  let free = calls;
  return async (...args) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await chat(...args);
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}

/** With an address, "local" is a chat model's name like any other. */
export const isLocal = (judge: Config["judge"]): boolean => judge?.name === "local" && judge.url === undefined;

const invalid = (message: string, remedy?: string): FactlatchError =>
  new FactlatchError({ code: "INVALID_CONFIG", message, ...(remedy && { remedy }) });

export function localModel({ judge }: Models): Doubter {
  if (judge) return judge;
  throw invalid("The local judge is not installed, or models.judge is off.", "Run `factlatch models pull judge`.");
}

/** `given` is a model from any AI SDK provider, in place of the configured one. With neither, there is no judge. */
export function judgeOf(config: Config, given?: SdkModel, models?: Models): Judge | undefined {
  if (!config.judge && !given) return undefined;
  const { strike, vouch, calculate, timeoutSeconds, concurrency, ...settings } = config.judge ?? judgeSchema.parse({});
  const name = given?.modelId ?? settings.name;
  if (name === undefined) throw invalid("judge.name: The judge needs a model's name.");
  if (!given && isLocal(config.judge)) {
    if (calculate) throw invalid("judge.calculate: The local judge proposes no formulas.");
    return localJudge(localModel(models ?? openModels(config)), { strike, vouch }, config.models);
  }
  const model = { ...settings, name };
  const chat: Chat = async (instructions, prompt, signal) => {
    try {
      const sdkModel = given ?? (await connectModel(model, "judge"));
      const client = new ModelClient(sdkModel, { model, turn: { ...config.turn, timeoutSeconds } }, signal);
      const started = performance.now();
      const reply = await client.structured([cached(system(instructions)), user(prompt)], replySchema);
      return { reply, ...client.used, milliseconds: Math.round(performance.now() - started) };
    } catch (error) {
      if (error instanceof TurnFailure && error.findingClass === "model-timeout")
        throw new JudgeFailure(`The judge took over ${timeoutSeconds} seconds.`);
      if (error instanceof TurnFailure) throw new JudgeFailure(`The judge failed. ${error.message}`);
      throw error instanceof FactlatchError ? new JudgeFailure(error.message) : error;
    }
  };
  return chatJudge(name, { strike, vouch, calculate }, atMost(concurrency, chat));
}
