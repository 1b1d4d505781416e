import { decodeRequest, FactlatchError } from "../../gate/index.js";
import { isObject } from "../../gate/request.js";
import { type JsonLine, readJsonLines } from "../lines.js";
import { EXIT } from "../run.js";
import { print } from "../terminal.js";
import type { Checker } from "./checker.js";
import { doubted } from "./report.js";

const BAD_LINE_CODES = new Set(["INVALID_FILE", "INVALID_REQUEST", "LIMIT_EXCEEDED"]);

/** One verdict for each line, in order. It exits 0 unless something other than a line was at fault. */
export async function checkBatch(checker: Checker, path: string, explain: boolean): Promise<number> {
  let exit: number = EXIT.passed;
  const judge = async (line: JsonLine): Promise<string> => {
    let input: unknown;
    try {
      input = line.parse();
      const request = decodeRequest(input);
      const verdict = await checker.check(request);
      return JSON.stringify(
        explain ? { ...verdict, explanation: checker.gate.explain(request, doubted(verdict)) } : verdict,
      );
    } catch (error) {
      const known = error instanceof FactlatchError ? error : undefined;
      const isBadLine = BAD_LINE_CODES.has(known?.code ?? "");
      if (!isBadLine) exit = EXIT.badInput;
      // An unforeseen error's message might quote the draft.
      const cause = known?.message ?? `The check failed with an internal ${(error as Error).name}.`;
      return JSON.stringify({
        ...(isObject(input) && typeof input.id === "string" && { id: input.id }),
        ...checker.gate.fallback([], isBadLine ? "invalid-request" : "internal-error"),
        error: cause.startsWith(line.place) ? cause : `${line.place}: ${cause}`,
      });
    }
  };
  for await (const lines of readJsonLines(path)) {
    // Lines that arrive together are judged together, so a deployment records them in one commit.
    if (lines.length > 0) await print((await Promise.all(lines.map(judge))).join("\n"));
  }
  return exit;
}
