import { Readable } from "node:stream";
import { Piscina } from "piscina";
import { type Deployment, open } from "../turn/index.js";
import type { HeavyMessage, HeavyTask } from "./heavy-lane.js";
import { failureReply, type Observation, type Reply, type Route, report, run } from "./route.js";
import { routesOf } from "./routes.js";

let opening: Promise<Deployment> | undefined;

/** A database that is down now may be up for the next request, so a failure is not kept. */
function openOnce(): Promise<Deployment> {
  opening ??= open(Piscina.workerData).catch((error) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

export default async function answer({ route, incoming, port }: HeavyTask): Promise<void> {
  const post = (message: HeavyMessage): void => port.postMessage(message);
  const observe = (observation: Observation): void => post({ observation });
  const gone = new AbortController();
  port.once("message", () => gone.abort());
  const { body, ...head }: Reply = await openOnce().then(
    (deployment) =>
      run(routesOf(deployment)[route] as Route, { ...incoming, deployment, observe, signal: () => gone.signal }),
    (error) => failureReply(report(error, observe)),
  );
  if (body instanceof Readable) {
    post({ reply: head });
    for await (const chunk of body) post({ chunk });
  } else {
    post({ reply: { ...head, body: Buffer.from(body) } });
  }
  port.close();
}
