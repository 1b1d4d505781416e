// Preloaded into the server, as an operator would preload the OpenTelemetry SDK.
import { NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";

const printer = {
  export(spans, done) {
    for (const span of spans) {
      const { name, attributes, events } = span;
      console.log(`span ${JSON.stringify({ name, attributes, events, traceId: span.spanContext().traceId })}`);
    }
    done({ code: 0 });
  },
  async shutdown() {},
};
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(printer)] }).register();
