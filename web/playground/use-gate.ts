import { useEffect, useRef, useState } from "preact/hooks";
import type { Job, Result } from "./contract.js";

declare const trustedTypes: { createPolicy(name: string, rules: object): { createScriptURL(url: ""): string } };

const WORKER = "assets/gate.worker.js";

// Under the page's policy no string can become a script. This is the one exception, and it takes no input.
const workerUrl =
  "trustedTypes" in globalThis
    ? trustedTypes.createPolicy("gate-worker", { createScriptURL: () => WORKER }).createScriptURL("")
    : WORKER;

/** Runs one job at a time. Of those that arrive meanwhile, only the last is run. */
class Checker {
  private readonly worker = new Worker(workerUrl, { type: "module" });
  private running: Job | undefined;
  private waiting: Job | undefined;
  private last: Job | undefined;

  constructor(onResult: (result: Result) => void) {
    this.worker.onerror = () => onResult({ draft: "", error: "The gate could not be started. Reload the page." });
    this.worker.onmessage = ({ data }: MessageEvent<Result>) => {
      const { waiting } = this;
      this.running = this.waiting = undefined;
      onResult(data);
      if (waiting) this.check(waiting);
    };
  }

  check(job: Job): void {
    if (this.running) {
      this.waiting = job;
      return;
    }
    this.running = job;
    const isRead = job.inputs === this.last?.inputs && job.policy.locale === this.last?.policy.locale;
    this.worker.postMessage({ ...job, inputs: isRead ? undefined : job.inputs } satisfies Job);
    this.last = job;
  }

  stop(): void {
    this.worker.terminate();
  }
}

/** The latest result, with the latest reading of the evidence. */
export function useGate({ policy, question, draft, inputs }: Job): Result | undefined {
  const [result, setResult] = useState<Result>();
  const checker = useRef<Checker | undefined>(undefined);
  useEffect(() => {
    checker.current = new Checker((next) => setResult((last) => ({ ...next, reading: next.reading ?? last?.reading })));
    return () => checker.current?.stop();
  }, []);
  useEffect(() => checker.current?.check({ policy, question, draft, inputs }), [policy, question, draft, inputs]);
  return result;
}
