import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { z } from "zod";
import type { RecordedVerdict } from "../audit/index.js";
import { FactlatchError } from "../gate/error.js";
import { overallOutcome } from "../relay/report.js";
import type { Principal } from "../sources/principal.js";
import type { Answer, Config, Deployment, Observed } from "../turn/index.js";
import type { Permission } from "./access/roles.js";
import { type Failure, failureOf } from "./failure.js";

/** The most that a request or a model's response may hold and still be light: about a hundred sentences. */
export const LIGHT_BYTES = 8 * 1024;

/** An upstream's response. */
export interface Received {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: Uint8Array;
}

/** An authenticated request, as plain data that can go to another thread. */
export interface Incoming {
  readonly principal: Principal;
  readonly params: Readonly<Record<string, string>>;
  readonly query: Readonly<Record<string, string>>;
  readonly headers: IncomingHttpHeaders;
  readonly body: Uint8Array;
  /** What the upstream answered to the thread that handed this request over. */
  readonly received?: Received | undefined;
}

/** What the log, the metrics and the trace learn of a request. It has no place for text. */
export type Observation =
  | { readonly failure: Pick<Failure, "status" | "code" | "detail"> }
  | ({ readonly receipt: string } & Omit<RecordedVerdict, "provenance">);

export interface Call extends Incoming {
  readonly deployment: Deployment;
  /** Fires if the client goes away. */
  readonly signal: () => AbortSignal;
  readonly observe: (observation: Observation) => void;
  /** On the thread for light requests: has another thread take up the request from the upstream's response. */
  readonly handOver?: (received: Received) => Promise<Reply>;
}

export interface Reply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string | Uint8Array | Readable;
  /** What the body tells, if it is an error. */
  readonly failure?: Failure;
  /** Runs once a streamed body has ended, however it did. The client neither waits for it nor hears of its failure. */
  readonly afterwards?: () => Promise<void>;
}

export interface Route {
  readonly method: "get" | "post" | "delete";
  /** With parameters as `:name`. */
  readonly path: string;
  readonly summary: string;
  /** Without one, any key will do. */
  readonly permission?: Permission;
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  readonly response?: z.ZodType;
  /** Left out of the OpenAPI document. */
  readonly isUnlisted?: boolean;
  /** All of its work is on what the request holds, so any thread can answer a light one. */
  readonly isSelfContained?: boolean;
  /** Whether a source or a model, and not the request, decides how much work there is. */
  isOpenEnded?(config: Config): boolean;
  /** Whether it only passes bytes on, which the front thread does at any size, and with no need of the store. */
  isRelayed?(config: Config): boolean;
  /** Whether it will compute for long though the request is small. */
  isHeavy?(call: Call): boolean | Promise<boolean>;
  handle(call: Call): Promise<Reply>;
  /** The body of an error, where the route's protocol has its own form. */
  errorBody?(failure: Failure): unknown;
}

export function json(value: unknown, headers?: Record<string, string>, status = 200): Reply {
  return { status, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(value) };
}

/** Tells the log and the metrics of an answer. */
export function noted<Recorded extends Answer | Observed>(call: Call, answer: Recorded): Recorded {
  const { receipt, outcome, findings } = answer;
  call.observe({ receipt: receipt.id, outcome, findings, ...("wouldBe" in answer && { wouldBe: answer.wouldBe }) });
  return answer;
}

/** More would overflow a client's room for headers. The body has them all. */
const RECEIPTS_IN_HEADER = 100;

export function answerHeaders(answers: readonly (Answer | Observed)[]): Record<string, string> {
  const receipts = answers
    .slice(0, RECEIPTS_IN_HEADER)
    .map(({ receipt }) => receipt.id)
    .join(", ");
  return { "x-factlatch-outcome": overallOutcome(answers), ...(receipts && { "x-factlatch-receipt": receipts }) };
}

export const errorBody = ({ code, message }: Failure): unknown => ({ error: { code, message } });

/** Logs and counts an error, and gives what the client may know of it. */
export function report(error: unknown, observe: Call["observe"]): Failure {
  const failure = failureOf(error);
  const { status, code, detail } = failure;
  observe({ failure: { status, code, detail } });
  return failure;
}

export function failureReply(failure: Failure, route?: Route): Reply {
  return { ...json((route?.errorBody ?? errorBody)(failure), failure.headers, failure.status), failure };
}

const NO_QUERY = z.strictObject({});

/** Never rejects: an error becomes a reply. */
export async function run(route: Route, call: Call): Promise<Reply> {
  try {
    // A parameter that is silently ignored could be taken for one that is in force.
    validate(route.query ?? NO_QUERY, call.query);
    return await route.handle(call);
  } catch (error) {
    return failureReply(report(error, call.observe), route);
  }
}

export function invalidRequest(message: string, remedy?: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_REQUEST", message, remedy });
}

export const POLICY_IS_FIXED = "Policy belongs to the deployment and cannot be set in a request.";

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { path, message, code } = result.error.issues[0] as z.core.$ZodIssue;
  const where = path.length > 0 ? `${path.join(".")}: ` : "";
  throw invalidRequest(`${where}${message}.`, code === "unrecognized_keys" ? POLICY_IS_FIXED : undefined);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function textOf({ body }: Pick<Call, "body">): string {
  try {
    return utf8.decode(body);
  } catch {
    throw invalidRequest("The request's body is not UTF-8.");
  }
}
