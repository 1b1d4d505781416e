import { sql } from "kysely";
import { FactlatchError } from "../../gate/error.js";
import type { Models } from "../../models/index.js";
import type { Store } from "../../store/index.js";
import type { Principal } from "../principal.js";
import { type CalibrateOptions, type Calibration, fitCalibration, type LabelledQuestion } from "./calibrate.js";
import type { DocumentsConfig } from "./config.js";
import type { DocumentSummary, Hit, IngestOptions, IngestReport, Retrieval, Scope, SearchOptions } from "./contract.js";
import { type DocumentEvidence, evidenceFor, hitOf } from "./evidence.js";
import { openIndex } from "./index/open.js";
import { listDocuments, pdfOf } from "./index/read.js";
import { comparable, daysOf, readableBy, searchable } from "./index/scope.js";
import { tablesOf } from "./index/tables.js";
import { type Index, removeDocuments } from "./index/write.js";
import { passagesOf } from "./passages.js";
import { type Ranking, rank } from "./rank/rank.js";
import { carriesMeaning, STOP_TERMS, termsOf } from "./rank/terms.js";
import { relevanceOf, saveCurve } from "./relevance.js";
import { type Unread, unreadIn } from "./unread.js";

export type * from "./contract.js";

const QUESTION_CHARACTERS = 2000;
const MAX_LIMIT = 100;
const CHECKED_WORDS = 30;

export interface Found {
  /** Best first. */
  readonly hits: readonly Hit[];
  /** The same passages and tables, in the order for a prompt. */
  readonly evidence: readonly DocumentEvidence[];
  /** The hits' documents that have pages which could not be read. */
  readonly unread: readonly Unread[];
  readonly retrieval: Retrieval;
  /** False means abstain. */
  readonly relevant: boolean;
}

const invalid = (message: string): FactlatchError => new FactlatchError({ code: "INVALID_REQUEST", message });

/** A deployment's indexed documents. Whatever takes a principal shows only what that principal may read. */
export class Documents {
  private opened: Promise<Index> | undefined;

  constructor(
    private readonly store: Store,
    private readonly models: Models,
    private readonly config: DocumentsConfig,
  ) {}

  async ingest(paths: readonly string[], options: IngestOptions = {}): Promise<IngestReport> {
    const { ingest } = await import("./ingest.js");
    return ingest(await this.index(), this.models.embedder, paths, options);
  }

  /** Every document, for the operator; or, given a scope, those that its principal may read. */
  async list(scope?: Pick<Scope, "principal">): Promise<DocumentSummary[]> {
    return listDocuments(await this.index(), scope ? readableBy(scope.principal) : sql`true`);
  }

  async isEmpty(): Promise<boolean> {
    return !(await tablesOf(this.store.db).selectFrom("documents").select("id").limit(1).executeTakeFirst());
  }

  async remove(names: readonly string[]): Promise<void> {
    await this.mustExist(names);
    await removeDocuments(await this.index(), names);
  }

  async search(question: string, options: SearchOptions = {}): Promise<Found> {
    const days = daysOf(options);
    const ranking = await this.rank(question, { ...options, ...days });
    const passages = await passagesOf(await this.index(), ranking.chunks, question, options, days);
    const { embedder, reranker, withoutVectors } = ranking;
    const retrieval: Retrieval = {
      method: `bm25${embedder ? "+vectors" : ""}${reranker ? "+reranker" : ""}`,
      ...(embedder && { embedder }),
      ...(reranker && { reranker }),
      ...(withoutVectors > 0 && { withoutVectors }),
      ...(await relevanceOf(this.store.db, ranking)),
      threshold: this.config.threshold,
      ...days,
    };
    const relevant = passages.length > 0 && retrieval.relevance >= retrieval.threshold;
    const unread = unreadIn(passages.map(({ document }) => document));
    return { hits: passages.map(hitOf), evidence: evidenceFor(passages), unread, retrieval, relevant };
  }

  /** The question's names and other telling words that are in no document in scope. Neighbours come as one. */
  async missingFrom(question: string, scope: Scope = {}): Promise<string[]> {
    const { engine, cipher } = await this.index();
    const filter = searchable(scope, daysOf(scope));
    const words = [...question.matchAll(/[\p{L}\p{N}]+(?:['’.,-][\p{L}\p{N}]+)*/gu)];
    const missing: { start: number; end: number }[] = [];
    for (const { 0: word, index } of words
      .filter(([text]) => termsOf(text).some(carriesMeaning))
      .slice(0, CHECKED_WORDS)) {
      const matches = termsOf(word)
        .filter((term) => !STOP_TERMS.has(term))
        .map((term) => engine.matching(new Map([[cipher.blind(term), 1]]), filter, 1));
      if ((await Promise.all(matches)).every((ids) => ids.length > 0)) continue;
      const last = missing.at(-1);
      if (last?.end === index - 1) last.end = index + word.length;
      else missing.push({ start: index, end: index + word.length });
    }
    return [...new Set(missing.map(({ start, end }) => question.slice(start, end)))];
  }

  /** The file that a passage's `location` names. One that is restricted, changed or removed is `NOT_FOUND`. */
  async pdf(
    { document, sha256 }: { readonly document: string; readonly sha256: string },
    principal?: Principal,
  ): Promise<Buffer> {
    const bytes = await pdfOf(await this.index(), comparable(document), sha256, readableBy(principal));
    if (bytes) return bytes;
    throw new FactlatchError({ code: "NOT_FOUND", message: "There is no such PDF, or it has changed since." });
  }

  async calibrate(
    questions: readonly LabelledQuestion[],
    options: CalibrateOptions & Scope = {},
  ): Promise<Calibration> {
    const rankOne = ({ question, doc }: LabelledQuestion) =>
      this.rank(question, { ...options, documents: doc === undefined ? undefined : [doc] });
    const calibration = await fitCalibration(questions, rankOne, options);
    if (!options.dryRun) await saveCurve(this.store.db, calibration.scorer, calibration.curve);
    return calibration;
  }

  private index(): Promise<Index> {
    this.opened ??= openIndex(this.store).catch((error) => {
      this.opened = undefined;
      throw error;
    });
    return this.opened;
  }

  private async mustExist(names: readonly string[], scope?: Scope): Promise<void> {
    const found = await tablesOf(this.store.db)
      .selectFrom("documents")
      .select("name")
      .where("name", "in", ["", ...names.map(comparable)])
      .where(scope ? readableBy(scope.principal) : sql<boolean>`true`)
      .execute();
    const unknown = names.find((name) => !found.some((row) => row.name === name));
    if (unknown === undefined) return;
    const remedy = "A name is a file's name without its ending; `factlatch documents list` gives them.";
    throw new FactlatchError({ code: "NOT_FOUND", message: `There is no document named ${unknown}.`, remedy });
  }

  private async rank(question: string, options: SearchOptions): Promise<Ranking> {
    const { limit = this.config.passages, documents } = options;
    if (question.trim() === "") throw invalid("The question is empty.");
    if (question.length > QUESTION_CHARACTERS) {
      const message = `A question to the documents may have at most ${QUESTION_CHARACTERS} characters.`;
      throw new FactlatchError({ code: "LIMIT_EXCEEDED", message });
    }
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT)
      throw invalid(`The limit must be a whole number from 1 to ${MAX_LIMIT}.`);
    if (documents) await this.mustExist(documents, options);
    const scope = searchable(options, daysOf(options));
    return rank(await this.index(), this.models, { question, scope, limit, rerank: this.config.rerank });
  }
}
