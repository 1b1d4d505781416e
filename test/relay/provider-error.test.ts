import { expect, test } from "vitest";
import { providerError } from "../../src/relay/provider-error.js";

const QUOTE = "Zqxcanary has 77 vans";

test.each([
  ["OpenAI", { error: { message: QUOTE, code: "context_length_exceeded" } }],
  ["Anthropic", { type: "error", error: { type: "invalid_request_error", message: `prompt is too long: ${QUOTE}` } }],
  ["Gemini", [{ error: { code: 400, message: `The input token count (9) exceeds the maximum. ${QUOTE}` } }]],
  ["vLLM", { object: "error", message: `This model's maximum context length is 4096 tokens. ${QUOTE}` }],
  ["llama.cpp", { error: { type: "exceed_context_size_error", message: QUOTE } }],
  ["Bedrock", { message: `Input is too long for requested model. ${QUOTE}` }],
])("clients can tell that the context is too long for %s", (_name, body) => {
  const told = providerError(400, JSON.stringify(body));
  expect(told.code).toBe("context_length_exceeded");
  expect(told.message).toMatch(/prompt is too long.*maximum context length/);
  expect(JSON.stringify(told)).not.toContain("Zqx");
});

test("a refused field is named only if the client sent it", () => {
  const refusal = (param: string) =>
    providerError(400, JSON.stringify({ error: { message: QUOTE, param } }), ["top_p"]);
  expect(refusal("top_p")).toMatchObject({ param: "top_p", message: expect.stringContaining('"top_p"') });
  expect(JSON.stringify(refusal("Zqxcanary"))).not.toContain("Zqx");
});

test.each(["", "null", "[]", '"text"', "<html>", '{"error":"text"}', '{"error":{"message":{"toString":1}}}'])(
  "a body of %j still gives the status",
  (body) => expect(providerError(422, body).message).toContain("HTTP 422"),
);
