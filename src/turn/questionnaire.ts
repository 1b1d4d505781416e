import { resolve } from "node:path";
import { z } from "zod";
import { type CheckedText, type Claim, FactlatchError, joinChecked, rendered, type Veto } from "../gate/index.js";
import { mayUse } from "../sources/principal.js";
import type { QuestionnaireConfig } from "../sources/questionnaire/config.js";
import { Questionnaire } from "../sources/questionnaire/questionnaire.js";
import { noteId, type QuestionnaireRecord } from "../sources/questionnaire/records.js";
import type { Answerer, Asking } from "./agent.js";
import type { Config } from "./config/schema.js";
import { isShown } from "./contract.js";
import { system, user } from "./model/client.js";
import { instructions, NOT_FOUND, questionPrompt } from "./prompt/instructions.js";
import { type Judged, Turn } from "./turn.js";

const ROLE = `Answer the question from these questionnaire records, as JSON: {"fields": [{"key": "ID", "value": true}], "prose": "..."}.
- A record whose answer is just Yes or No is a yes/no field. If it answers the question, put its id and value in "fields". Never write about it in "prose".
- A field is shown to the reader with its note (the record ID_note), so do not repeat that note in "prose".
- "prose" is for the other records, and is "" if none is needed. The rules below are for it.`;

/** The `meta` limits guide a server that constrains its output. What breaks them is judged like any other reply. */
function replySchema(records: readonly QuestionnaireRecord[]) {
  const keys = records.filter(({ value }) => value !== undefined).map(({ id }) => id);
  const key = z.string().meta(keys.length > 0 ? { enum: keys } : {});
  const needsProse = records.some(({ value, isNote }) => value === undefined && !isNote);
  return z.strictObject({
    fields: z.array(z.strictObject({ key, value: z.boolean() })).meta(keys.length > 0 ? {} : { maxItems: 0 }),
    prose: z.string().meta(needsProse ? {} : { enum: [""] }),
  });
}

/** A note may take back most of a Yes ("on the Enterprise plan only"), so a field is never shown without it. */
function sentenceFor(
  { id, question, answer }: QuestionnaireRecord,
  records: readonly QuestionnaireRecord[],
): CheckedText {
  const field = /[?:]$/.test(question)
    ? rendered`${question} ${answer} [${id}].`
    : rendered`${question}: ${answer} [${id}].`;
  const note = records.find((record) => record.id === noteId(id));
  return note ? joinChecked([field, rendered`${note.answer.replace(/\.$/, "")} [${note.id}].`], " ") : field;
}

/** Prose can turn a No into a Yes in more ways than rules can list, so none of it may rest on a field or its note. */
function strikeProseAbout(fields: readonly QuestionnaireRecord[]): (claims: readonly Claim[]) => Veto[] {
  const ids = new Set(fields.flatMap(({ id }) => [id, noteId(id)]));
  return (claims) =>
    claims.flatMap(({ cited, places }, claim) =>
      [...cited, ...places.map(({ source }) => source)].some((id) => ids.has(id))
        ? [{ claim, class: "yes-no-prose" }]
        : [],
    );
}

/** Puts the sentences that code rendered after the prose. A mismatch counts as one more failing sentence. */
async function combine(
  turn: Turn,
  sentences: CheckedText[],
  mismatches: number,
  prose: Judged | undefined,
): Promise<Judged> {
  const { gate } = turn.services;
  const shown = prose && isShown(prose.verdict.outcome) ? prose : undefined;
  const claims = prose ? gate.explain(prose.request, prose.vetoes).claims.filter(({ framing }) => !framing) : [];
  const failedProse = claims.filter(({ failed }) => failed || !shown).length;
  const lost = mismatches + (prose && prose.verdict.outcome !== "pass" ? Math.max(1, failedProse) : 0);
  const mayDrop = gate.policy.onFailure === "drop" && 3 * lost <= sentences.length + mismatches + claims.length;
  const findings = [...(prose?.verdict.findings ?? [])];
  if (mismatches > 0)
    findings.push({ class: "field-mismatch", certainty: "refuted", count: mismatches, enforced: true });
  const dropped =
    prose && prose.verdict.outcome !== "pass" ? [{ draft: prose.request.draft, vetoes: prose.vetoes }] : [];
  if (lost > 0 && !mayDrop) {
    const { request, verdict } = turn.fallback("field-mismatch");
    return { request, dropped, verdict: { ...verdict, findings } };
  }
  const { request, verdict } = turn.present(
    joinChecked([...(shown ? [shown.verdict.text] : []), ...sentences]),
    "pass",
  );
  // Only a draft can be replayed, and the whole answer is not one. So its prose gets a record of its own.
  const part =
    shown && (await new Turn(turn.services, { ...turn.options, id: undefined, channel: "prose" }).finish(() => shown));
  return {
    request,
    dropped,
    notes: part && { ...shown.notes, proseReceipt: part.receipt.id },
    verdict: { ...verdict, findings, outcome: lost > 0 ? "partial" : "pass", bindings: shown?.verdict.bindings ?? [] },
  };
}

async function draft(
  { turn, question, history, model }: Asking,
  records: readonly QuestionnaireRecord[],
  classes?: readonly string[],
): Promise<Judged> {
  const guidance = system(`${ROLE}\n\n${instructions(turn.services.gate.policy)}`);
  turn.progress({ step: "model" });
  const request = user(questionPrompt({ question, evidence: turn.evidence }, classes));
  const fields = records.filter(({ value }) => value !== undefined);
  const reply = await model.structured([guidance, ...history, request], replySchema(records));
  const hasProse = !["", NOT_FOUND].includes(reply.prose.trim());
  const prose = hasProse ? await turn.judge({ draft: reply.prose }, strikeProseAbout(fields)) : undefined;
  if (reply.fields.length === 0) {
    return prose ?? (classes ? turn.fallback("model-empty") : turn.present(NOT_FOUND, "abstained"));
  }
  const matched = reply.fields.map(({ key, value }) =>
    fields.find((field) => field.id === key && field.value === value),
  );
  const sentences = [...new Set(matched)].flatMap((field) => (field ? [sentenceFor(field, records)] : []));
  return combine(turn, sentences, matched.filter((field) => !field).length, prose);
}

export function questionnaireAnswerer(
  name: string,
  settings: QuestionnaireConfig,
  { folder, policy }: Config,
): Answerer {
  const questionnaire = new Questionnaire(resolve(folder, settings.file), settings, policy.locale);
  const origin = { template: name, ...(settings.version && { version: settings.version }) };
  return async (asking) => {
    const { turn, question } = asking;
    if (!mayUse(turn.options.principal, settings)) {
      const message = `The questionnaire ${name} needs one of these roles: ${settings.roles?.join(", ")}.`;
      throw new FactlatchError({ code: "FORBIDDEN", message });
    }
    turn.progress({ step: "fetch", source: name });
    const records = await questionnaire.retrieve(question);
    if (records.length === 0) {
      return turn.finish(() => turn.present(rendered`No answer in the questionnaire fits that question.`, "abstained"));
    }
    for (const { id, question: title, answer: text, isNote } of records) {
      // Under its field's question, a note would lend that question's words to prose.
      turn.add({ kind: "text", id, ...(!isNote && { title }), text, ...origin });
    }
    return turn.finish(
      () => draft(asking, records),
      (classes) => draft(asking, records, classes),
    );
  };
}
