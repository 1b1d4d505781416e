import { setImmediate as nextTurn } from "node:timers/promises";

// A commit runs without a pause, so these bound how long it can hold up other work.
const MAX_ITEMS = 256;
const MAX_BYTES = 16_000_000;

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly bytes: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Callers that arrive together share one commit, and so one flush to disk. A lone caller waits for nobody. */
export class GroupCommit<Item, Result> {
  readonly #commit: (items: readonly Item[]) => Promise<readonly Result[]>;
  readonly #waiting: Waiting<Item, Result>[] = [];
  #draining: Promise<void> | undefined;

  constructor(commit: (items: readonly Item[]) => Promise<readonly Result[]>) {
    this.#commit = commit;
  }

  add(item: Item, bytes: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, bytes, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  #take(): Waiting<Item, Result>[] {
    let bytes = 0;
    const end = this.#waiting.findIndex((next, count) => {
      bytes += next.bytes;
      return count === MAX_ITEMS || (count > 0 && bytes > MAX_BYTES);
    });
    return this.#waiting.splice(0, end < 0 ? this.#waiting.length : end);
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      await nextTurn();
      const group = this.#take();
      try {
        const results = await this.#commit(group.map(({ item }) => item));
        for (const [at, { resolve }] of group.entries()) resolve(results[at] as Result);
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    this.#draining = undefined;
  }
}
