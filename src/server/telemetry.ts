import type { IncomingMessage, ServerResponse } from "node:http";
import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { destination, type Logger, pino, stdTimeFunctions } from "pino";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { RELEASE } from "../gate/embedded.js";
import type { ServerConfig } from "../turn/config/server.js";
import type { Observation } from "./route.js";

const STANDARD_ERROR = 2;
/** A write for each line would wake another thread for each request. */
const LOG_BATCHES = { minLength: 8192, periodicFlush: 100 };
const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120];

export interface Watch {
  principal?: string;
  observe(observation: Observation): void;
}

/** Logs, metrics and spans. They get a route's pattern and never its URL, so nothing that a client wrote is in them. */
export class Telemetry {
  readonly log: Logger;
  readonly registry = new Registry();
  private readonly tracer = trace.getTracer("factlatch", RELEASE);
  private readonly requests = new Histogram({
    name: "factlatch_request_duration_seconds",
    help: "Time from a request's headers to the end of its response.",
    labelNames: ["method", "route", "status"],
    buckets: SECONDS,
    registers: [this.registry],
  });
  private readonly answers = this.counter("answers", "Recorded answers.", ["route", "outcome"]);
  private readonly findings = this.counter("findings", "Findings in recorded answers.", [
    "class",
    "certainty",
    "enforced",
  ]);
  private readonly shadow = this.counter("observed", "Answers shown unchecked, in shadow mode.", ["would_be"]);
  private readonly errors = this.counter("errors", "Requests refused or failed, in mid-stream too.", ["code"]);

  constructor({ logLevel }: ServerConfig, inFlight: () => number) {
    this.log = pino(
      { level: logLevel, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
      // A stalled reader of the log costs lines, never memory or answers.
      destination({ dest: STANDARD_ERROR, sync: false, maxLength: 2 ** 24, ...LOG_BATCHES }),
    );
    collectDefaultMetrics({ register: this.registry });
    new Gauge({
      name: "factlatch_requests_in_flight",
      help: "Requests admitted and not yet answered.",
      registers: [this.registry],
      collect() {
        this.set(inFlight());
      },
    });
  }

  /** Runs `work` inside the request's span, and reports on the request once its response has ended. */
  watch<T>(route: string, request: IncomingMessage, response: ServerResponse, work: (watch: Watch) => T): T {
    const started = performance.now();
    const method = request.method as string;
    const parent = propagation.extract(context.active(), request.headers);
    const attributes = { "http.request.method": method, "http.route": route };
    const span = this.tracer.startSpan(`${method} ${route}`, { kind: SpanKind.SERVER, attributes }, parent);
    const answers: { receipt: string; outcome: string }[] = [];
    let failure: Extract<Observation, { failure: unknown }>["failure"] | undefined;

    // Shadow mode judges a reply when its request may have been logged already.
    let isLogged = false;

    const watch: Watch = {
      observe: (seen) => {
        if ("failure" in seen) {
          failure = seen.failure;
          this.errors.inc({ code: failure.code });
          if (isLogged) this.log.error({ route, code: failure.code, detail: failure.detail }, "after the response");
          return;
        }
        const { receipt, outcome, wouldBe, findings } = seen;
        answers.push({ receipt, outcome });
        if (isLogged) this.log.info({ route, principal: watch.principal, answers: [{ receipt, outcome }] }, "observed");
        this.answers.inc({ route, outcome });
        if (wouldBe) this.shadow.inc({ would_be: wouldBe });
        for (const { class: name, certainty, enforced, count } of findings) {
          this.findings.inc(
            { class: name, ...(certainty && { certainty }), enforced: `${enforced && !wouldBe}` },
            count,
          );
        }
        if (!span.isRecording()) return;
        span.addEvent("factlatch.answer", { receipt, outcome, classes: findings.map((found) => found.class) });
      },
    };

    response.once("close", () => {
      isLogged = true;
      const ms = performance.now() - started;
      const status = response.headersSent ? response.statusCode : 499;
      const failed = (failure?.status ?? status) >= 500;
      this.requests.observe({ method, route, status }, ms / 1000);
      this.log[failed ? "error" : failure ? "warn" : "info"](
        {
          method,
          route,
          status,
          ms: Math.round(ms * 10) / 10,
          principal: watch.principal,
          answers: answers.length > 0 ? answers : undefined,
          code: failure?.code,
          detail: failure?.detail,
          traceId: span.isRecording() ? span.spanContext().traceId : undefined,
        },
        "request",
      );
      span.setAttributes({ "http.response.status_code": status, "error.type": failure?.code });
      if (failed) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    });
    return context.with(trace.setSpan(parent, span), work, undefined, watch);
  }

  private counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `factlatch_${name}_total`, help, labelNames, registers: [this.registry] });
  }
}
