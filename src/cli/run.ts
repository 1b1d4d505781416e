import { type Command, CommanderError } from "commander";
import type { Outcome } from "../gate/contract.js";
import { isWhole } from "../turn/contract.js";
import { plain } from "./terminal.js";

/** Every command takes these. */
export interface SharedOptions {
  readonly config?: string;
  readonly data?: string;
  /** Only some commands take it. */
  readonly glossary?: string;
}

export const EXIT = { passed: 0, notPassed: 1, badInput: 2 } as const;

/** Gets the options, then the command's arguments. A number that it returns is the exit code. */
type Handler = (options: never, ...args: never[]) => unknown;

/** Loads a command's code only when that command runs, which keeps every other command's start fast. */
export function lazily<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Handler>>,
  name: Name,
): (this: Command) => Promise<void> {
  return async function () {
    const result = await (await load())[name](this.optsWithGlobals() as never, ...(this.processedArgs as never[]));
    if (typeof result === "number") process.exitCode = result;
  };
}

export function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has already printed the help or the complaint.
    process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.badInput;
    return;
  }
  process.stderr.write(`factlatch: ${plain(error instanceof Error ? error.message : String(error))}\n`);
  process.exitCode = EXIT.badInput;
}

/** A reader such as `head` may close the pipe early. That is no crash, but no proof that the draft passed either. */
export function stopWhenUnread(error: NodeJS.ErrnoException): never {
  if (error.code !== "EPIPE") fail(error);
  process.exit(EXIT.badInput);
}

/** 0 means that the whole answer may be shown. */
export const exitFor = (outcome: Outcome): number => (isWhole(outcome) ? EXIT.passed : EXIT.notPassed);
