import { isDeepStrictEqual } from "node:util";
import type { Attempt, Recorder, Rescue } from "../audit/index.js";
import { sha256 } from "../audit/record.js";
import { showingEvidence } from "../gate/fallback.js";
import { enforcedClasses } from "../gate/findings.js";
import type { CheckedText, CheckRequest, Claim, Evidence, Gate, Verdict, Veto } from "../gate/index.js";
import { FactlatchError, joinChecked } from "../gate/index.js";
import { JUDGE_ERROR } from "../judge/failure.js";
import { type Judge, type Notes, type Review, review } from "../judge/index.js";
import { bearingOn } from "./bearing.js";
import type { Config } from "./config/schema.js";
import { type Answer, type AskOptions, type CallOptions, isShown, type Progress } from "./contract.js";
import { TurnFailure } from "./failure.js";

export const ANONYMOUS = "anonymous";

export interface Services {
  readonly config: Config;
  readonly gate: Gate;
  readonly recorder: Recorder;
  /** The configured judge, and the one for claims from documents. */
  readonly judges: { readonly chat?: Judge | undefined; readonly entailment?: Judge | undefined };
  readonly profile?: string;
}

/** A verdict that has no record yet, and so may not leave. */
export interface Judged extends Review {
  /** Text that was dropped without going through `request`, for the review log. */
  readonly dropped?: readonly Attempt[];
}

export interface TurnOptions
  extends Pick<AskOptions, "id" | "principal" | "onProgress" | "signal">,
    Pick<CallOptions, "origins"> {
  readonly channel: string;
  /** The name of the model that writes the draft. */
  readonly model?: string;
  readonly question?: string;
  readonly evidence?: readonly Evidence[];
  readonly evidenceFrom: Answer["provenance"]["evidenceFrom"];
}

function attemptsOf({ request: { draft, assertions }, vetoes, pointers, dropped = [] }: Judged): Attempt[] {
  const attempt = { draft, assertions, vetoes, pointers };
  return [...(draft === undefined && assertions === undefined ? [] : [attempt]), ...dropped];
}

/** One request, from its evidence to its record. `finish` is the only way that an answer leaves a deployment. */
export class Turn {
  /** As fetched, for the model. Hidden columns go no further. */
  readonly evidence: Evidence[];
  readonly notes: Record<string, unknown> = {};
  /** One line that code adds below the answer, such as the pages that could not be read. */
  remark?: (verdict: Verdict) => CheckedText | undefined;

  constructor(
    readonly services: Services,
    readonly options: TurnOptions,
  ) {
    this.evidence = [...(options.evidence ?? [])];
  }

  progress(event: Progress): void {
    this.options.onProgress?.(event);
  }

  /** Adds evidence under an id of its own. What is fetched twice is kept once, or its rows would count twice. */
  add(item: Evidence): Evidence {
    for (let copy = 1; ; copy++) {
      const named = { ...item, id: copy === 1 ? item.id : `${item.id}_${copy}` };
      const holder = this.evidence.find(({ id }) => id === named.id);
      if (isDeepStrictEqual(holder, named)) return holder as Evidence;
      if (holder) continue;
      this.evidence.push(named);
      return named;
    }
  }

  /** The gate, then the judges. `strike` goes by where the gate found each fact, so with it no judge may vouch. */
  async judge(
    text: Pick<CheckRequest, "draft" | "assertions">,
    strike?: (claims: readonly Claim[]) => Veto[],
  ): Promise<Judged> {
    const { gate, judges } = this.services;
    const { signal } = this.options;
    const models = [judges.chat, judges.entailment].filter((judge) => judge !== undefined);
    const striking: Judge[] | undefined = strike && [
      { powers: { strike: true }, hear: async ({ claims }) => ({ struck: strike(claims) }) },
      ...models.map((judge) => ({ ...judge, powers: { strike: judge.powers.strike } })),
    ];
    this.progress({ step: "check" });
    const reviewed = await review(gate, striking ?? models, { ...this.request(), ...text }, signal);
    if (reviewed.error === undefined) return reviewed;
    if (signal?.aborted) throw new TurnFailure("cancelled", "The caller cancelled the turn.");
    throw new TurnFailure(JUDGE_ERROR, reviewed.error);
  }

  /** Text that code rendered from this turn's evidence. */
  present(text: CheckedText, outcome: "pass" | "abstained"): Judged {
    return { request: this.request(), verdict: this.services.gate.present(this.evidence, text, outcome) };
  }

  fallback(findingClass: string): Judged {
    return { request: this.request(), verdict: this.services.gate.fallback(this.evidence, findingClass) };
  }

  /**
   * Makes the first attempt and, if that is withheld, one rescue, which learns the finding classes and nothing else.
   * A `TurnFailure` in either ends in the fallback. Resolves only once the record is durable.
   */
  async finish(
    attempt: () => Judged | Promise<Judged>,
    rescue?: (classes: readonly string[]) => Promise<Judged>,
  ): Promise<Answer> {
    const first = await this.orFallback(attempt);
    if (first.verdict.outcome !== "withheld" || first.error || !rescue || !this.services.config.turn.rescue) {
      return this.release(first);
    }
    this.progress({ step: "rescue" });
    const second = await this.orFallback(() => rescue(enforcedClasses(first.verdict.findings)));
    const tried = { phase: "rewrite", adopted: isShown(second.verdict.outcome), findings: first.verdict.findings };
    if (!second.error) return this.release(second, tried, attemptsOf(first));
    return this.release({ ...first, error: second.error }, { ...tried, errorClass: second.verdict.findings[0]?.class });
  }

  private request(): CheckRequest {
    const { id, question } = this.options;
    return {
      ...(id !== undefined && { id }),
      ...(question !== undefined && { question }),
      evidence: this.services.gate.shown(this.evidence),
    };
  }

  private async orFallback(attempt: () => Judged | Promise<Judged>): Promise<Judged> {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof TurnFailure) return { ...this.fallback(error.findingClass), error: error.message };
      // A draft that is too long is the caller's mistake in `check`, and the model's everywhere else.
      const tooLong = error instanceof FactlatchError && error.code === "LIMIT_EXCEEDED";
      if (!tooLong || this.options.evidenceFrom === "caller") throw error;
      return { ...this.fallback("limit-exceeded"), error: error.message };
    }
  }

  /** So that the signed record commits to the very SQL that ran, whatever its template's version says. */
  private queries(): Notes {
    if (this.options.evidenceFrom !== "deployment") return {};
    // A table from a document has that document's name as its template.
    const results = this.evidence.filter((item) => item.kind === "table" && !item.location);
    const ran = new Set(results.map(({ template }) => template));
    const queries = Object.entries(this.services.config.templates).flatMap(([template, { sql }]) =>
      ran.has(template) ? { template, sha256: sha256(sql) } : [],
    );
    return queries.length > 0 ? { queries } : {};
  }

  private textOf({ request: { question = "", evidence }, verdict: { text, provenance } }: Judged): CheckedText {
    const { fallback } = this.services.gate.policy;
    const showsEvidence =
      provenance.fallback && this.options.evidenceFrom === "deployment" && fallback.evidence !== "never";
    return showsEvidence ? showingEvidence(text, fallback, evidence, bearingOn(question, evidence)) : text;
  }

  private async release(judged: Judged, rescue?: Rescue, failed: readonly Attempt[] = []): Promise<Answer> {
    const { request, vetoes, pointers, notes, error, dropped = [] } = judged;
    const { principal, channel, evidenceFrom, model, origins } = this.options;
    const { profile } = this.services;
    const { sources } = judged.verdict.provenance;
    const remark = this.remark?.(judged.verdict);
    const rescued = rescue?.adopted ?? false;
    const provenance = {
      ...(model && { model }),
      ...(profile && { profile }),
      ...this.queries(),
      ...this.notes,
      ...notes,
      ...judged.verdict.provenance,
      ...(origins && { sources: sources.map((source) => ({ ...source, from: origins.get(source.id) })) }),
      ...(remark && { remarked: true }),
      rescued,
      evidenceFrom,
    };
    const verdict = {
      ...judged.verdict,
      text: joinChecked([this.textOf(judged), ...(remark ? [remark] : [])]),
      provenance,
    };
    this.progress({ step: "record" });
    const receipt = await this.services.recorder.record({
      principal: principal?.id ?? ANONYMOUS,
      channel,
      request,
      vetoes,
      pointers,
      verdict,
      rescues: rescue && [rescue],
      failed: [...failed, ...dropped],
    });
    return {
      ...verdict,
      id: receipt.requestId,
      receipt,
      ...(evidenceFrom === "deployment" && { evidence: request.evidence }),
      ...(error && { error }),
    };
  }
}
