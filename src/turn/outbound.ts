import { appendFile } from "node:fs/promises";
import { resolve } from "node:path";
import { z } from "zod";
import { type Column, type Evidence, FactlatchError, type TableEvidence } from "../gate/index.js";
import { invalidArguments, parseArguments } from "../sources/arguments.js";
import type { Tool } from "./agent.js";
import type { OutboundConfig } from "./config/schema.js";
import type { Answer, CallOptions, OutboundCall, OutboundDecision, Sender } from "./contract.js";
import { checkFields, looseName } from "./gated-fields.js";
import { jsonSchemaOf } from "./model/client.js";
import { type Services, Turn, type TurnOptions } from "./turn.js";

/** A first message and one rescue. */
const TRIES = 2;

/** What is left is marked incomplete, or the recipient would be "the only" and "the largest" of everything. */
function rowsOfRecipient(table: TableEvidence, column: string, recipient: unknown): TableEvidence[] {
  const at = table.columns.findIndex((entry) => (typeof entry === "string" ? entry : entry.name) === column);
  const isTheirs = table.rows.map((row) => row[at] != null && String(row[at]) === String(recipient));
  if (!isTheirs.includes(true)) return [];
  const theirs = (_entry: unknown, row: number): boolean | undefined => isTheirs[row];
  const { totalRows: _total, returnedRows: _returned, rowLimit: _limit, orderBy: _order, citations, ...rest } = table;
  const rows = table.rows.filter(theirs);
  return [{ ...rest, rows, truncated: true, ...(citations && { citations: citations.filter(theirs) }) }];
}

/** Another customer's balance is true, but it is not this recipient's to read. */
function evidenceFor({ recipient }: OutboundConfig, call: OutboundCall): readonly Evidence[] {
  if (!recipient) return call.evidence;
  const address = call.arguments[recipient.argument];
  if (typeof address !== "string" && typeof address !== "number") return [];
  return call.evidence.flatMap(asTable).flatMap((table) => rowsOfRecipient(table, recipient.column, address));
}

/** A tool's JSON result is most often a list of records, perhaps under one key. */
function asTable(item: Evidence): TableEvidence[] {
  if (item?.kind === "table") return [item.columns, item.rows].every(Array.isArray) ? [item] : [];
  if (item?.kind !== "json") return [];
  const found = [item.value, ...Object.values(Object(item.value))].find(Array.isArray) ?? [item.value];
  const records: Record<string, never>[] = found.map(Object);
  const columns = [...new Set(records.flatMap(Object.keys))];
  const cell = (value: unknown) => (typeof value === "object" || value === undefined ? null : (value as string));
  return [
    {
      kind: "table",
      id: item.id,
      template: item.template,
      columns,
      rows: records.map((record) => columns.map((name) => cell(record[name]))),
    },
  ];
}

/** Frameworks run `Send_Email`, `functions.send_email` and `mail__send_email` as `send_email`, so those are it too. */
function configOf(outbound: Readonly<Record<string, OutboundConfig>>, tool: string): OutboundConfig | undefined {
  if (Object.hasOwn(outbound, tool)) return outbound[tool];
  const spellings = [tool, ...tool.split(/[.:/]|__/).reverse()].map(looseName);
  return Object.entries(outbound).find(([name]) => spellings.includes(looseName(name)))?.[1];
}

/** Each gated argument is a draft, with its own verdict and record. */
export async function checkOutbound(
  services: Services,
  call: OutboundCall,
  options: CallOptions & Pick<TurnOptions, "evidenceFrom">,
): Promise<OutboundDecision> {
  const config = configOf(services.config.outbound, call.tool);
  if (!config) return { allowed: true, arguments: call.arguments, answers: [] };
  const evidence = evidenceFor(config, call);
  const gate = (attempt: (turn: Turn) => Parameters<Turn["finish"]>[0]): Promise<Answer> => {
    // With no question: an answer may echo its words to whoever wrote them, but a message goes to someone else.
    const turn = new Turn(services, { channel: "outbound", ...options, id: call.id, evidence });
    return turn.finish(attempt(turn));
  };
  const withhold = (findingClass: string) => gate((turn) => () => turn.fallback(findingClass));
  const { recipient, gated, ungated } = config;
  if (recipient && evidence.length === 0) {
    return { allowed: false, classes: ["unknown-recipient"], answers: [await withhold("unknown-recipient")] };
  }
  const fields = { gated, ungated: recipient ? [...ungated, recipient.argument] : ungated };
  const check = (draft: string) => gate((turn) => () => turn.judge({ draft }));
  return checkFields({ ...call.arguments }, fields, { check, withhold });
}

/** An address that is hidden where it was fetched stays hidden in the note that it was written to. */
function columnLike(name: string, evidence: readonly Evidence[]): string | Column {
  const columns = evidence.flatMap((item) => (item.kind === "table" ? item.columns : []));
  const hidden = columns.some((column) => typeof column !== "string" && column.name === name && column.hidden);
  return hidden ? { name, hidden } : name;
}

export function outboxSender(folder: string, outbox: string): Sender {
  return (args, { receipts }) =>
    appendFile(resolve(folder, outbox), `${JSON.stringify({ ...args, receipts })}\n`, { mode: 0o600, flush: true });
}

/** The tool that `ask` offers. It has no argument but the recipient and the gated ones, so nothing leaves unchecked. */
export function outboundTool(turn: Turn, name: string, config: OutboundConfig, send: Sender): Tool {
  const { recipient, gated, description = name } = config;
  const { principal, model } = turn.options;
  const names = [...(recipient ? [recipient.argument] : []), ...gated];
  const schema = z.strictObject(Object.fromEntries(names.map((argument) => [argument, z.string().min(1)])));
  const triesLeft = new Map<string, number>();
  const rules = recipient
    ? ` Call it once for each ${recipient.argument}, a value of the column ${recipient.column}. Use only that recipient's rows.`
    : "";
  // Row numbers count every recipient's rows, and the check sees only one's.
  const mustCite = turn.services.gate.policy.citations === "required";
  const citations = mustCite ? " Cite source ids in it, never row numbers." : " Put no citations in it.";
  return {
    name,
    outbound: true,
    description: `${description}${rules} Its text is checked like an answer: each argument, even a subject line, states a fact from the evidence, and adds only a greeting and thanks.${citations}`,
    parameters: jsonSchemaOf(schema),
    async run(input) {
      const args = parseArguments(name, schema, input);
      const address = recipient ? String(args[recipient.argument]) : name;
      const left = triesLeft.get(address) ?? TRIES;
      if (left === 0) throw invalidArguments("Not sent: this recipient has had a message, or both tries.");
      const call = { tool: name, arguments: args, evidence: turn.evidence };
      const decision = await checkOutbound(turn.services, call, { principal, model, evidenceFrom: "deployment" });
      const receipts = decision.answers.map(({ receipt }) => receipt.id);
      // Erasing the turn follows this note to its messages.
      turn.notes.outboundReceipts = [...((turn.notes.outboundReceipts as string[] | undefined) ?? []), ...receipts];
      triesLeft.set(address, decision.allowed ? 0 : left - 1);
      const known = recipient && (decision.allowed || !decision.classes.includes("unknown-recipient"));
      if (!decision.allowed) {
        const to = known ? ` to ${address}` : "";
        const next = left > 1 ? "Write it once more, shorter and in the evidence's exact words." : "Do not try again.";
        throw invalidArguments(`Not sent${to}: the check failed (${decision.classes.join(", ")}). ${next}`);
      }
      try {
        await send(decision.arguments, { principal, receipts });
      } catch (cause) {
        throw new FactlatchError({ code: "SEND_FAILED", message: `The tool ${name} failed.`, cause });
      }
      const columns = recipient ? [columnLike(recipient.column, turn.evidence), "status"] : ["status"];
      return [{ kind: "table", id: name, template: name, columns, rows: [known ? [address, "sent"] : ["sent"]] }];
    },
  };
}
