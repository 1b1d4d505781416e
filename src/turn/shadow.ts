/** Shadow mode: the checks of enforcement, on text that its reader has anyway. Every record says so. */

import type { Recorder } from "../audit/index.js";
import { checksOf } from "./checks.js";
import type { Answer, Checks, Deployment, Observed } from "./contract.js";
import type { Services } from "./turn.js";

async function rehearse(
  services: Services,
  shown: string,
  work: (checks: Checks) => Promise<unknown>,
): Promise<Observed[]> {
  const observed: Observed[] = [];
  const recorder: Recorder = {
    async record(answer) {
      const { draft, assertions } = answer.request;
      const { outcome, findings, provenance } = answer.verdict as Answer;
      const verdict = {
        outcome: "observed",
        wouldBe: outcome,
        text: draft ?? assertions?.map(({ claim }) => claim).join("\n\n") ?? shown,
        findings,
        // A binding says that a fact was checked before it was shown.
        bindings: [],
        provenance: { ...provenance, fallback: false },
      } as const;
      const receipt = await services.recorder.record({ ...answer, verdict });
      observed.push({ ...verdict, id: receipt.requestId, receipt });
      return receipt;
    },
  };
  await work(checksOf({ ...services, recorder }));
  return observed;
}

/** Nobody waits for a reply to be observed, so the deployment must before it closes. */
export class Shadow {
  private readonly pending = new Set<Promise<unknown>>();

  of(services: Services): Pick<Deployment, "observe" | "rehearse"> {
    const tracked: Deployment["rehearse"] = (shown, work) => {
      const done = rehearse(services, shown, work).finally(() => this.pending.delete(done));
      this.pending.add(done);
      return done;
    };
    return {
      rehearse: tracked,
      async observe(request, { principal, channel, model } = {}) {
        const [observed] = await tracked("", ({ check }) => check(request, { principal, channel, model }));
        return observed as Observed;
      },
    };
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.pending);
  }
}
