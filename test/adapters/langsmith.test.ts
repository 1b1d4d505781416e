// In a file of its own, because LangSmith's client reads its address once, when LangChain first runs.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { open } from "../../src/turn/index.js";
import { folder } from "../cli/run.js";
import { CANARY, FALSE_DRAFT } from "../server/serve.js";

test("a LangSmith trace has the verdict and not the failed draft", async () => {
  let traced = "";
  const langSmith = createServer((request, response) => {
    request.on("data", (chunk) => (traced += chunk)).on("end", () => response.end("{}"));
  });
  await once(langSmith.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void langSmith.close());
  const url = `http://127.0.0.1:${(langSmith.address() as AddressInfo).port}`;
  for (const name of ["LANGSMITH_ENDPOINT", "LANGCHAIN_ENDPOINT"]) vi.stubEnv(name, url);
  vi.stubEnv("LANGSMITH_TRACING", "true");
  const { FakeListChatModel } = await import("@langchain/core/utils/testing");
  const { awaitAllCallbacks } = await import("@langchain/core/callbacks/promises");
  const { createAgent } = await import("langchain");
  const { factlatchMiddleware } = await import("../../src/adapters/langchain.js");
  const deployment = await open({ folder: folder() });
  onTestFinished(deployment.close);

  const model = new FakeListChatModel({ responses: [FALSE_DRAFT] });
  await createAgent({ model, middleware: [factlatchMiddleware(deployment)] }).invoke({ messages: ["How late?"] });
  await awaitAllCallbacks();
  await vi.waitFor(() => expect(traced).toContain("withheld"), 60_000);
  expect(traced.includes(CANARY)).toBe(false);
});
