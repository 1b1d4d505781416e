import { FactlatchError } from "../../../gate/error.js";
import { enforcedClasses } from "../../../gate/findings.js";
import type { Scope } from "../../../sources/documents/contract.js";
import { numbered } from "../../../sources/numbering.js";
import type { Principal } from "../../../sources/principal.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { Config } from "../../../turn/config/schema.js";
import type { Answer, Deployment } from "../../../turn/contract.js";
import { open } from "../../../turn/open.js";
import { ANONYMOUS } from "../../../turn/turn.js";
import { type JudgeOptions, judgedBy } from "../../judge.js";
import { EXIT, exitFor, type SharedOptions } from "../../run.js";
import { plain, print } from "../../terminal.js";
import { describeAssertions, describeQuote } from "../documents/describe.js";

export interface PrincipalOptions {
  readonly as?: string;
  readonly role?: string[];
  readonly attribute?: string[];
}

export interface ScopeOptions extends PrincipalOptions {
  readonly doc?: string[];
  readonly asOf?: string;
  readonly knownAt?: string;
}

interface ReadOptions extends SharedOptions, PrincipalOptions {
  readonly json?: boolean;
}

interface AskOptions extends ReadOptions, ScopeOptions, JudgeOptions {
  readonly model?: string;
  readonly modelUrl?: string;
  readonly source?: string;
  readonly after?: string[];
}

const badInput = (message: string): FactlatchError => new FactlatchError({ code: "INVALID_REQUEST", message });

export function readPairs(pairs: readonly string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw badInput("Write each argument or attribute as NAME=VALUE.");
    return [name, value];
  });
  const values = Object.fromEntries(entries);
  if (Object.keys(values).length < entries.length) throw badInput("An argument or attribute is given twice.");
  return values;
}

/** Whoever runs the command can read the configuration and the databases anyway, so their word is taken. */
export function principalOf({ as, role, attribute }: PrincipalOptions): Principal | undefined {
  if (as === undefined && !role && !attribute) return undefined;
  return { id: as ?? ANONYMOUS, roles: role, attributes: readPairs(attribute) };
}

export function scopeOf(options: ScopeOptions): Scope {
  return { principal: principalOf(options), documents: options.doc, asOf: options.asOf, knownAt: options.knownAt };
}

function modelOf({ model }: Config, { model: name = model?.name, modelUrl: url }: AskOptions): Config["model"] {
  if (name === undefined && url !== undefined) throw badInput("--model-url needs --model NAME.");
  if (name === undefined) return undefined;
  // The configured key belongs to the configured address.
  const keepsAddress = url === undefined || url === model?.url;
  return {
    provider: "openai",
    ...model,
    name,
    ...(!keepsAddress && { provider: "openai", url, apiKeyEnv: undefined }),
  };
}

/** Says what each [n] in the text stands for, and which query a "none were found" rests on. */
function footnotes({ text, evidence = [], provenance }: Answer): string[] {
  if (provenance.fallback) return [];
  const cited = new Set(text.match(/(?<=\[[\d, ]*)\d+(?=[\d, ]*\])/g));
  return numbered(evidence).flatMap(({ item, first }) => {
    if (item.kind === "table" && item.rows.length === 0) return [`No rows came from ${item.id}.`];
    const labels =
      item.kind === "table"
        ? item.rows.map((_, row) => item.citations?.[row] ?? `${item.id}, row ${row + 1}`)
        : [item.id];
    const formula = item.kind === "table" && item.template === "calculate" ? item.args?.formula : undefined;
    return labels.flatMap((label, row) =>
      cited.has(String(first + row)) ? [`[${first + row}] ${formula ?? label}`] : [],
    );
  });
}

async function show(answer: Answer, json: boolean | undefined, notes: readonly string[] = []): Promise<number> {
  const { text, outcome, findings, provenance, receipt, error } = answer;
  await print(json ? JSON.stringify(answer) : [text, notes.join("\n")].filter(Boolean).join("\n\n"));
  const classes = enforcedClasses(findings);
  const status =
    outcome + (provenance.rescued ? " after a rescue" : "") + (classes.length > 0 ? ` (${classes.join(", ")})` : "");
  if (!json)
    process.stderr.write(
      `\n${plain([`${status}; receipt ${receipt.id}`, describeAssertions(answer), error].filter(Boolean).join("\n"))}\n`,
    );
  return exitFor(outcome);
}

export async function using<T>(config: Config, work: (deployment: Deployment) => Promise<T>): Promise<T> {
  const deployment = await open(config);
  return work(deployment).finally(() => deployment.close());
}

export async function ask(options: AskOptions, question: string): Promise<number> {
  const config = await judgedBy(await loadConfig(options), options);
  const { source, after: history, json } = options;
  return using({ ...config, model: modelOf(config, options) }, async (deployment) => {
    const answer = await deployment.ask(question, { ...scopeOf(options), source, history });
    return show(answer, json, answer.quotes?.map(describeQuote) ?? footnotes(answer));
  });
}

export async function read(options: ReadOptions, template: string | undefined, pairs: string[]): Promise<number> {
  const principal = principalOf(options);
  return using(await loadConfig(options), async (deployment) => {
    if (template !== undefined)
      return show(await deployment.read(template, readPairs(pairs), { principal }), options.json);
    const templates = deployment.templates(principal);
    const lines = templates.map(({ name, description, parameters }) => {
      const usage = Object.keys(parameters.properties ?? {}).map((key) => ` ${key}=…`);
      return `${name}${usage.join("")}\n  ${description}`;
    });
    await print(
      options.json ? JSON.stringify(templates) : lines.join("\n") || "There is no template that you may run.",
    );
    return EXIT.passed;
  });
}
