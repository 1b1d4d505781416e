import { type CheckRequest, createGate, type Gate, type Glossary, type Verdict } from "../../gate/index.js";
import type { FileOptions } from "../../sources/files/index.js";
import { findConfig } from "../../turn/config/locate.js";
import { type JudgeOptions, judgedBy } from "../judge.js";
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

/** The gate with no deployment, and any judge that the flags name. */
async function bareChecker(options: SharedOptions & JudgeOptions, locale: FileOptions): Promise<Checker> {
  const gate = createGate({ ...locale, glossary: await glossaryIn(options) });
  if ((options.judge ?? options.judgeUrl) === undefined)
    return { gate, files: locale, check: (request) => gate.check(request) };
  const { judgeOf, loadConfig, review } = await import("../../turn/index.js");
  const judges = [judgeOf(await judgedBy(await loadConfig(options), options)) ?? []].flat();
  const check = async (request: CheckRequest): Promise<Verdict> => {
    const { verdict, notes, error } = await review(gate, judges, request);
    return { ...verdict, provenance: { ...verdict.provenance, ...notes }, ...(error && { error }) };
  };
  return { gate, files: locale, check };
}

/** A deployment, which records each verdict, if there is a configuration or a data folder. Else the bare gate. */
export async function openChecker(
  options: SharedOptions & JudgeOptions & { readonly locale?: string },
): Promise<Checker> {
  const locale = options.locale === undefined ? {} : { locale: options.locale };
  if (findConfig(options) === undefined && options.data === undefined) return bareChecker(options, locale);
  const { loadConfig, open } = await import("../../turn/index.js");
  const loaded = await judgedBy(await loadConfig(options), options);
  const deployment = await open({ ...loaded, policy: { ...loaded.policy, ...locale } });
  const { gate, config } = deployment;
  return {
    gate,
    files: { locale: config.policy.locale, columns: config.columns },
    check: (request) => deployment.check(request, { channel: "cli" }),
    close: () => deployment.close(),
  };
}
