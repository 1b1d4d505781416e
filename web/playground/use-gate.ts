import { useEffect, useRef, useState } from "preact/hooks";
import type { Job, Result } from "./contract.js";

declare const trustedTypes: { createPolicy(name: string, rules: object): { createScriptURL(url: ""): string } };

const WORKER = "assets/gate.worker.js";
/** A job that has run this long is given up as soon as there is a newer one. */
const PATIENCE_MS = 10_000;

// Under the page's policy no string can become a script. This is the one exception, and it takes no input.
const workerUrl =
  "trustedTypes" in globalThis
    ? trustedTypes.createPolicy("gate-worker", { createScriptURL: () => WORKER }).createScriptURL("")
    : WORKER;

/** Runs one job at a time. Of those that arrive meanwhile, only the last is run. */
class Checker {
  private worker: Worker | undefined;
  private startedAt: number | undefined;
  private last: Job | undefined;
  private waiting: Job | undefined;

  constructor(private readonly onResult: (result: Result, isLatest: boolean) => void) {}

  check(job: Job): void {
    if (this.startedAt !== undefined && performance.now() - this.startedAt > PATIENCE_MS) this.stop();
    if (this.startedAt !== undefined) {
      this.waiting = job;
      return;
    }
    const isRead = job.inputs === this.last?.inputs && job.policy.locale === this.last?.policy.locale;
    this.worker ??= this.startWorker();
    this.worker.postMessage({ ...job, inputs: isRead ? undefined : job.inputs } satisfies Job);
    this.startedAt = performance.now();
    this.last = job;
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = this.startedAt = this.last = this.waiting = undefined;
  }

  private startWorker(): Worker {
    const worker = new Worker(workerUrl, { type: "module" });
    worker.onerror = () => {
      this.stop();
      this.onResult({ draft: "", error: "The gate could not be run. Reload the page." }, true);
    };
    worker.onmessage = ({ data }: MessageEvent<Result>) => {
      const { waiting } = this;
      this.startedAt = this.waiting = undefined;
      this.onResult(data, !waiting);
      if (waiting) this.check(waiting);
    };
    return worker;
  }
}

/** The latest result, with the latest reading of the evidence. While `busy`, it is about an earlier job. */
export function useGate({ policy, question, draft, inputs }: Job): { value: Result | undefined; busy: boolean } {
  const [value, setValue] = useState<Result>();
  const [busy, setBusy] = useState(true);
  const checker = useRef<Checker | undefined>(undefined);
  useEffect(() => {
    checker.current = new Checker((next, isLatest) => {
      setValue((last) => ({ ...next, reading: next.reading ?? last?.reading }));
      setBusy(!isLatest);
    });
    return () => checker.current?.stop();
  }, []);
  useEffect(() => {
    setBusy(true);
    checker.current?.check({ policy, question, draft, inputs });
  }, [policy, question, draft, inputs]);
  return { value, busy };
}
