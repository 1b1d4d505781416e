import { type ChildProcess, fork } from "node:child_process";
import { packageFile } from "../package-file.js";
import { type Database, type Query, type Rows, timedOut } from "./database.js";

export interface FileSource {
  readonly files: readonly string[];
  readonly locale?: string;
  readonly encoding?: string;
}

export type SqliteSource = { readonly file: string } | FileSource;

/** `started` comes once the database is open, so that loading files does not count against a query's time. */
export type Reply = { readonly started: true } | { readonly rows: Rows } | { readonly error: string };

const PROCESSES = 4;

function ask(child: ChildProcess, query: Query): Promise<Exclude<Reply, { started: true }>> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Exclude<Reply, { started: true }>>((resolve, reject) => {
    child.on("message", (reply: Reply) => {
      if ("started" in reply) timer = setTimeout(() => reject(timedOut(query)), query.timeoutSeconds * 1000);
      else resolve(reply);
    });
    child.once("disconnect", () => reject(new Error("the query's process ended")));
    child.channel?.ref();
    child.send(query, (error) => error && reject(error));
  }).finally(() => {
    clearTimeout(timer);
    child.removeAllListeners("message").removeAllListeners("disconnect").channel?.unref();
  });
}

/** Queries run in child processes: the driver cannot interrupt a query, and neither can ending a thread. */
export function connectSqlite(source: SqliteSource): Database {
  const all = new Set<ChildProcess>();
  const idle: ChildProcess[] = [];
  const waiting: (() => void)[] = [];
  let running = 0;

  function take(): ChildProcess {
    const waitingChild = idle.pop();
    if (waitingChild) return waitingChild.connected ? waitingChild : take();
    const child = fork(packageFile("dist/sqlite.worker.js"), [JSON.stringify(source)], {
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    all.add(child);
    // A failure to start or to send fails the query that is waiting on it.
    child.on("error", () => {}).once("exit", () => all.delete(child));
    child.unref();
    return child;
  }

  return {
    async query(query) {
      if (running < PROCESSES) running++;
      else await new Promise<void>((resume) => waiting.push(resume));
      try {
        const child = take();
        const reply = await ask(child, query).catch((error) => {
          child.kill("SIGKILL");
          throw error;
        });
        idle.push(child);
        if ("error" in reply) throw new Error(reply.error);
        return reply.rows;
      } finally {
        const next = waiting.shift();
        if (next) next();
        else running--;
      }
    },
    async close() {
      for (const child of all) child.kill("SIGKILL");
    },
  };
}
