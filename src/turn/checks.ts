/** For callers that bring their own evidence and drafts. */

import { type CheckRequest, decodeRequest, FactlatchError } from "../gate/index.js";
import type { Answer, CallOptions, CheckOptions, Checks } from "./contract.js";
import { TurnFailure } from "./failure.js";
import { checkOutbound } from "./outbound.js";
import { instructions, questionPrompt } from "./prompt/instructions.js";
import { type Judged, type Services, Turn } from "./turn.js";

function turnOf(services: Services, { id, question, evidence }: CheckRequest, options: CallOptions): Turn {
  const { principal, channel = "check", model, origins } = options;
  return new Turn(services, { id, question, evidence, principal, channel, model, origins, evidenceFrom: "caller" });
}

async function check(services: Services, input: unknown, { rescue, ...options }: CheckOptions = {}): Promise<Answer> {
  const request = decodeRequest(input);
  const { id: _id, question, evidence, ...text } = request;
  const turn = turnOf(services, request, options);
  const rewrite = async (classes: readonly string[]): Promise<Judged> => {
    const { policy, shown } = services.gate;
    const asked = questionPrompt({ question, evidence: shown(evidence) }, classes, policy.glossary);
    const prompt = `${instructions(policy)}\n\n${asked}`;
    try {
      const draft = await rescue?.(prompt);
      if (draft) return await turn.judge({ draft });
    } catch (error) {
      if (error instanceof TurnFailure) throw error;
    }
    throw new TurnFailure("model-error", "The rescue gave no draft.");
  };
  return turn.finish(() => turn.judge(text), rescue && rewrite);
}

export function checksOf(services: Services): Checks {
  return {
    check: (request, options) => check(services, request, options),
    async withhold(request, findingClass, options = {}) {
      // The chain can never be erased, and an error's message may quote a draft.
      if (!/^[\w.:-]{1,64}$/.test(findingClass)) {
        throw new FactlatchError({ code: "INVALID_REQUEST", message: "A class is a short name, such as model-error." });
      }
      const turn = turnOf(services, decodeRequest({ ...request, draft: "" }), options);
      return turn.finish(() => turn.fallback(findingClass));
    },
    checkOutbound: (call, options) => checkOutbound(services, call, { ...options, evidenceFrom: "caller" }),
  };
}
