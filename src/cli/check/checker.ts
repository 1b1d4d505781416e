import { type CheckRequest, createGate, type Gate, type Glossary, type Verdict } from "../../gate/index.js";
import type { FileOptions } from "../../sources/files/index.js";
import { findConfig } from "../../turn/config/locate.js";
import type { SharedOptions } from "../run.js";

export interface Checker {
  readonly gate: Gate;
  readonly files: FileOptions;
  check(request: CheckRequest): Verdict | Promise<Verdict>;
  close?(): Promise<void>;
}

async function glossaryIn({ glossary }: SharedOptions): Promise<Glossary | undefined> {
  return glossary === undefined ? undefined : (await import("../../turn/glossary/file.js")).readGlossary(glossary);
}

/** A deployment, which records each verdict, if there is a configuration or a data folder. Else the bare gate. */
export async function openChecker(options: SharedOptions & { readonly locale?: string }): Promise<Checker> {
  const locale = options.locale === undefined ? {} : { locale: options.locale };
  if (findConfig(options) === undefined && options.data === undefined) {
    const gate = createGate({ ...locale, glossary: await glossaryIn(options) });
    return { gate, files: locale, check: (request) => gate.check(request) };
  }
  const { loadConfig, open } = await import("../../turn/index.js");
  const loaded = await loadConfig(options);
  const deployment = await open({ ...loaded, policy: { ...loaded.policy, ...locale } });
  const { gate, config } = deployment;
  return {
    gate,
    files: { locale: config.policy.locale, columns: config.columns },
    check: (request) => deployment.check(request, { channel: "cli" }),
    close: () => deployment.close(),
  };
}
