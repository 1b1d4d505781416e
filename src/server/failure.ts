import { FactlatchError } from "../gate/error.js";

export interface Failure {
  readonly status: number;
  readonly code: string;
  /** For the client. */
  readonly message: string;
  /** For the log. */
  readonly detail?: string;
  readonly headers?: Record<string, string>;
  /** The upstream's own names for its error, which clients act on. */
  readonly upstream?: { readonly type?: string; readonly code?: string; readonly param?: string };
}

/** An error that already knows its status. */
export class HttpError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

const STATUSES: readonly (readonly [RegExp, number])[] = [
  [/^UNAUTHENTICATED$/, 401],
  [/^FORBIDDEN$/, 403],
  [/^(NOT_FOUND|NO_SUCH_PROFILE)$/, 404],
  [/^AMBIGUOUS_ID$/, 409],
  [/^LIMIT_EXCEEDED$/, 413],
  [/^(NO_MODEL|NO_API_KEY)$/, 501],
  [/^(INVALID_(?!CONFIG)|CANNOT_GATE$)/, 400],
  [/^(AUDIT_WRITE_FAILED|AUDIT_ALTERED|STORE_BUSY|MODEL_FAILED|\w+_UNAVAILABLE)$/, 503],
  [/_TIMEOUT$/, 504],
];

/** A stranger's error may quote what it was working on, so only its name and frames are kept. */
function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const { name, message, stack = "" } = error;
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/^ {4}at .*$/gm) ?? [];
  return [name, ...frames].join("\n");
}

export function failureOf(error: unknown): Failure {
  if (error instanceof HttpError) return error.failure;
  if (error instanceof Error && error.name === "AbortError") {
    return { status: 499, code: "CLIENT_GONE", message: "The client closed the connection." };
  }
  if (!(error instanceof FactlatchError)) {
    return { status: 500, code: "INTERNAL", message: "The server failed. Its log says where.", detail: traceOf(error) };
  }
  const { code, message } = error;
  const status = STATUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 500;
  return {
    status,
    code,
    message,
    ...(status >= 500 && { detail: message }),
    ...(status === 401 && { headers: { "www-authenticate": "Bearer" } }),
  };
}
