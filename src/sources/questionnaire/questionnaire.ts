import { stat } from "node:fs/promises";
import type Sqlite from "better-sqlite3";
import type { QuestionnaireConfig } from "./config.js";
import type { QuestionnaireRecord } from "./records.js";

const MAX_TERMS = 200;
const FUNCTION_WORDS = new Set(
  (
    "a an and any are as at be by can did do does for from has have how i if in is it its me of on or our s so tell that the " +
    "their there they this to us was we were what when where which who will with you your"
  ).split(" "),
);

interface Index {
  readonly stamp: string;
  readonly records: readonly QuestionnaireRecord[];
  readonly search: Sqlite.Statement<[string, number], number>;
}

/** A file of answers, searched by BM25 and read again whenever it is saved. */
export class Questionnaire {
  private index: Index | undefined;

  constructor(
    private readonly path: string,
    private readonly config: QuestionnaireConfig,
    private readonly locale: string | undefined,
  ) {}

  /** In the file's order. A yes/no field and its note always come together, because the note may qualify it. */
  async retrieve(question: string): Promise<QuestionnaireRecord[]> {
    const { records, search } = await this.current();
    const words = new Set(question.toLowerCase().match(/[\p{L}\p{N}]+/gu));
    const terms = [...words].filter((word) => !FUNCTION_WORDS.has(word)).slice(0, MAX_TERMS);
    if (terms.length === 0) return [];
    const stem = (record: QuestionnaireRecord | undefined): string | undefined => record?.id.replace(/_note$/, "");
    const hits = search.all(terms.map((term) => `"${term}"`).join(" OR "), this.config.maxRecords);
    const found = new Set(hits.map((at) => stem(records[at])));
    return records.filter((record) => found.has(stem(record)));
  }

  private async current(): Promise<Index> {
    // A copy can keep the time that the file was last saved.
    const file = await stat(this.path).catch(() => undefined);
    const stamp = [file?.ino, file?.size, file?.mtimeMs, file?.ctimeMs].join();
    if (this.index && this.index.stamp === stamp) return this.index;
    const { loadRecords } = await import("./records.js");
    const records = await loadRecords(this.path, this.config, this.locale);
    const database = new (await import("better-sqlite3")).default(":memory:");
    database.exec("CREATE VIRTUAL TABLE records USING fts5(question, answer, tokenize = 'porter unicode61')");
    const insert = database.prepare("INSERT INTO records (rowid, question, answer) VALUES (?, ?, ?)");
    for (const [at, { id, question, answer, value }] of records.entries()) {
      insert.run(BigInt(at), `${question} ${id}`, value === undefined ? answer : "");
    }
    const search = database.prepare<[string, number], number>(
      "SELECT rowid FROM records WHERE records MATCH ? ORDER BY bm25(records, 2, 1), rowid LIMIT ?",
    );
    this.index = { stamp, records, search: search.pluck() };
    return this.index;
  }
}
