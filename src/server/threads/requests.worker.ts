import { Readable } from "node:stream";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type Deployment, open } from "../../turn/index.js";
import { failureReply, type Observation, type Reply, type Route, report, run } from "../route.js";
import { routesOf } from "../routes.js";
import { Lanes } from "./lanes.js";
import { type FromThread, LARGE_BYTES, type Progress, type Task, type ThreadData, type ToThread } from "./messages.js";

const { config, isFront } = workerData as ThreadData;
const port = parentPort as MessagePort;
const routes = routesOf(config);
const jobs = new Map<number, Job>();

let opening: Promise<{ deployment: Deployment; lanes: Lanes | undefined }> | undefined;

/** A database that is down now may be up for the next request, so a failure is not kept. */
function openOnce(): NonNullable<typeof opening> {
  opening ??= open(config).then(
    (deployment) => ({ deployment, lanes: isFront ? new Lanes(deployment) : undefined }),
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

/** Bytes that own their memory, and so can be handed over. */
const ownBytes = (body: string | Uint8Array): Uint8Array =>
  typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(body);

class Job {
  private readonly seen: Observation[] = [];
  private gone: AbortController | undefined;
  private wanted = 0;
  private wake: (() => void) | undefined;

  constructor(private readonly id: number) {}

  /** Made only for a route that asks, since it costs a good part of a check. */
  private leaving(): AbortController {
    this.gone ??= new AbortController();
    return this.gone;
  }

  hear(said: "more" | "gone"): void {
    if (said === "gone") this.leaving().abort();
    else this.wanted++;
    this.wake?.();
  }

  async answer({ route: index, incoming }: Task): Promise<void> {
    const route = routes[index] as Route;
    const observe = (observation: Observation): void => void this.seen.push(observation);
    let reply: Reply;
    try {
      const { deployment, lanes } = await openOnce();
      const profile = deployment.profile(incoming.principal.profile);
      const call = { ...incoming, deployment: profile, observe, signal: () => this.leaving().signal };
      reply = await (lanes ? lanes.run(route, index, call) : run(route, call));
    } catch (error) {
      reply = failureReply(report(error, observe), route);
    }
    const { body, afterwards, ...head } = reply;
    if (body instanceof Readable) {
      this.post({ reply: head });
      this.post({ end: await this.stream(body).catch(() => "broken" as const), lingers: Boolean(afterwards) });
      if (afterwards) {
        await afterwards().catch((error) => report(error, observe));
        this.post({ done: true });
      }
    } else if (typeof body === "string" && body.length <= LARGE_BYTES) {
      this.post({ reply: { ...head, body } });
    } else {
      const bytes = ownBytes(body);
      this.post({ reply: { ...head, body: bytes } }, bytes);
    }
    jobs.delete(this.id);
  }

  private async stream(body: Readable): Promise<"whole" | "broken"> {
    for await (const piece of body) {
      while (this.wanted === 0 && !this.gone?.signal.aborted) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
      if (this.gone?.signal.aborted) return "broken";
      this.wanted--;
      const chunk = ownBytes(piece);
      this.post({ chunk }, chunk);
    }
    return "whole";
  }

  private post(progress: Progress, bytes?: Uint8Array): void {
    const message: FromThread = { id: this.id, seen: this.seen.splice(0), ...progress };
    port.postMessage(message, bytes && [bytes.buffer as ArrayBuffer]);
  }
}

port.on("message", (message: ToThread) => {
  if ("say" in message) return jobs.get(message.id)?.hear(message.say);
  const job = new Job(message.id);
  jobs.set(message.id, job);
  void job.answer(message);
});

// A failure to open is told to each request.
await openOnce().catch(() => {});
port.postMessage("ready" satisfies FromThread);
