import { createHash } from "node:crypto";
import type { EndpointConfig } from "./config.js";
import type { Embedder } from "./contract.js";
import { modelFailed } from "./failure.js";
import { fetchOut } from "./network.js";

const TIMEOUT_MS = 60_000;

/** Any OpenAI-compatible /embeddings. Its vectors are not yet scaled to unit length. */
export function endpointEmbedder({ url, name, apiKeyEnv, dimensions }: EndpointConfig): Embedder {
  const hash = createHash("sha256").update(`${name} ${dimensions}`).digest("hex");
  return {
    identity: async () => ({ name, hash, backend: "endpoint" }),
    async embed(texts) {
      const apiKey = apiKeyEnv && process.env[apiKeyEnv];
      if (apiKeyEnv && !apiKey) throw modelFailed("embedder", `the environment variable ${apiKeyEnv} is not set`);
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const model = createOpenAICompatible({ name: "endpoint", baseURL: url, apiKey, fetch: fetchOut }).embeddingModel(
        name,
      );
      const providerOptions = { endpoint: { dimensions } };
      let embeddings: number[][];
      try {
        const abortSignal = AbortSignal.timeout(TIMEOUT_MS);
        ({ embeddings } = await model.doEmbed({ values: [...texts], providerOptions, abortSignal }));
      } catch (error) {
        // The error holds the request, and so the documents' text.
        const { statusCode } = error as { statusCode?: number };
        throw modelFailed(
          "embedder",
          statusCode ? `its server answered HTTP ${statusCode}` : "its server is not answering",
        );
      }
      if (embeddings.length !== texts.length) throw modelFailed("embedder", "its server left out some vectors");
      return embeddings.map((vector) => Float32Array.from(vector));
    },
  };
}
