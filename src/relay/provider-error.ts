import { isObject } from "../gate/request.js";
import { tryJson } from "./tool-results.js";

export interface ProviderError {
  readonly message: string;
  readonly type?: string;
  readonly code?: string;
}

/** These refuse a request before the model writes anything. A 401 is left out because its message quotes the key. */
const REFUSALS = new Set([400, 402, 403, 404, 413, 422, 429]);
const STANDARD_FIELDS = new Set(["message", "type", "code", "param", "status"]);
const ABOUT_OUTPUT = /pars(?:e|ing)|invalid json|input_value|generat(?:ed|ion)/i;

const label = (value: unknown): string | undefined =>
  typeof value === "string" && /^[a-z][a-z_]{0,63}$/.test(value) ? value : undefined;

function describe(status: number): string {
  if (status < 400) return "The model's reply could not be read.";
  return status === 401 ? "The model's server refused its key." : `The model's server answered HTTP ${status}.`;
}

/**
 * What may be told of a provider's error. Servers quote what the model wrote when they fail to parse it (llama.cpp in
 * a 500, vLLM in a 400, Groq under `failed_generation`), so only the message of a plain refusal is kept.
 */
export function providerError(status: number, body: string): ProviderError {
  const parsed = tryJson(body);
  const error = isObject(parsed) && isObject(parsed.error) ? parsed.error : {};
  const isStandard = ([field, value]: [string, unknown]) => STANDARD_FIELDS.has(field) || typeof value === "number";
  const plain =
    REFUSALS.has(status) && Object.entries(error).every(isStandard) && !ABOUT_OUTPUT.test(`${error.message}`);
  return {
    message: plain && typeof error.message === "string" ? error.message : describe(status),
    type: label(error.type),
    code: label(error.code),
  };
}
