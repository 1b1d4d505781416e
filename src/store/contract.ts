import type { Database } from "better-sqlite3";
import type { Kysely } from "kysely";

export type Dialect = "sqlite" | "postgres";

/** Each area types its own tables: `store.db.withTables<MyTables>()`. */
export type Db = Kysely<Record<never, never>>;

export interface StoreOptions {
  /** Holds the master key, and the database itself unless `databaseUrl` is given. */
  readonly dataDir: string;
  /** A `postgres://` URL. */
  readonly databaseUrl?: string | undefined;
}

export interface OpenOptions {
  /** `false` leaves an older schema as it is. */
  readonly upgrade?: boolean;
}

export type Row = Readonly<Record<string, string | number | Buffer | null>>;

/** What differs between the two databases. */
export interface Driver {
  readonly dialect: Dialect;
  /** On SQLite a transaction takes the write lock at once, so await nothing in it but its own queries. */
  readonly db: Db;
  /** The connection under `db`, for extensions such as FTS5 and sqlite-vec. */
  readonly sqlite: Database | undefined;
  /** A durable transaction that no other of the same `lock` overlaps, in any process. Keep it short. */
  exclusive<T>(lock: string, work: (transaction: Db) => Promise<T>): Promise<T>;
  /** Many times faster than the query builder. Rows have the same keys; `suffix` is SQL such as `on conflict …`. */
  insertMany(transaction: Db, table: string, rows: readonly Row[], suffix?: string): Promise<void>;
  hasTable(db: Db, name: string): Promise<boolean>;
  /** Drops the copies of deleted rows that the database keeps in files of ours. */
  purgeDeleted(): Promise<void>;
  close(): Promise<void>;
}

export type Store = Driver & StoreOptions;

export interface Migration {
  /** Recorded in the database, so it never changes. */
  readonly name: string;
  /** Runs inside a transaction. */
  up(db: Db, dialect: Dialect): Promise<void>;
}
