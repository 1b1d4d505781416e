import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { FactlatchError } from "../../../gate/error.js";
import { packageFile } from "../../../sources/package-file.js";
import { CONFIG_FILE } from "../../../turn/config/locate.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";

const MODEL = "--model NAME --model-url http://localhost:11434/v1";
const NEXT = {
  collections: [
    "factlatch read overdue_accounts over_days=60",
    `factlatch ask "Which accounts are over 60 days late?" ${MODEL}`,
  ],
  "vendor-review": [`factlatch ask "Is customer data encrypted at rest?" ${MODEL}`],
};

export async function init({ config = CONFIG_FILE }: SharedOptions, example: keyof typeof NEXT): Promise<void> {
  const from = packageFile(`examples/${example}`);
  const names = (await readdir(from)).filter((name) => name === CONFIG_FILE || name.endsWith(".csv"));
  const target = (name: string): string => (name === CONFIG_FILE ? config : join(dirname(config), name));
  const taken = names.map(target).filter(existsSync);
  if (taken.length > 0) {
    const message = `Nothing was written, because this folder already has ${taken.join(", ")}.`;
    throw new FactlatchError({ code: "ALREADY_EXISTS", message, remedy: "Run init in another folder." });
  }
  await mkdir(dirname(config), { recursive: true });
  for (const name of names) await copyFile(join(from, name), target(name));
  await print(`Wrote ${names.map(target).join(", ")}. Try:\n  ${NEXT[example].join("\n  ")}`);
}
