import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { createGate, decodeRequest, FactlatchError } from "../../gate/index.js";
import type { SharedOptions } from "../run.js";
import { print } from "../terminal.js";

export async function check({ batch = "-" }: SharedOptions & { batch?: string }): Promise<void> {
  const gate = createGate();
  for await (const line of createInterface({ input: batch === "-" ? process.stdin : createReadStream(batch) })) {
    if (line.trim() === "") continue;
    try {
      await print(JSON.stringify(gate.check(decodeRequest(JSON.parse(line)))));
    } catch (error) {
      const message = error instanceof FactlatchError ? error.message : "The line could not be checked.";
      await print(JSON.stringify({ ...gate.fallback([], "invalid-request"), error: message }));
    }
  }
}
