import { expect, test } from "vitest";
import { loadRecords } from "../../src/sources/questionnaire/records.js";
import { open } from "../../src/turn/index.js";
import { folder } from "../cli/run.js";
import { deploy, scripted } from "./support.js";

const ANSWERS = `id,question,answer,note
q1,Is data encrypted at rest?,Yes,
q2,Is data encrypted in transit?,Yes,
q3,Are backups encrypted?,No,
q4,How long are audit logs kept?,Audit logs are kept for 300 days.,
q5,Where is the office?,The office is in Dublin.,
q6,Is single sign-on supported?,"Yes, on the Enterprise plan only.",
q7,Is a second factor required for all staff?,No,A second factor is required for administrators.
`;
const QUESTION = "What is encrypted, and how long are logs kept?";
const LOGS = "Audit logs are kept for 300 days [q4].";
const RIGHT = [
  { key: "q1", value: true },
  { key: "q2", value: true },
];

async function ask(reply, { question = QUESTION, onFailure = "drop" } = {}) {
  const settings = {
    templates: {},
    policy: { citations: "required", onFailure },
    audit: { reviewLog: true },
    questionnaires: { vendor: { file: "answers.csv" } },
  };
  const deployment = await deploy(settings, { "answers.csv": ANSWERS });
  const model = scripted(JSON.stringify({ fields: [], prose: "", ...reply }));
  return { deployment, model, answer: await deployment.ask(question, { model }) };
}

test("code speaks for yes/no fields, and prose for the rest", async () => {
  const { answer, deployment } = await ask({ fields: [{ key: "q3", value: false }], prose: LOGS });
  expect(answer).toMatchObject({ outcome: "pass", text: `${LOGS}\n\nAre backups encrypted? No [q3].` });
  expect(await deployment.audit.replay(answer.provenance.proseReceipt)).toMatchObject({ result: "same" });
});

test.each([
  ["the wrong value", { key: "q3", value: true }],
  ["a field that is not yes/no", { key: "q4", value: true }],
  ["a key that was made up", { key: "q99", value: true }],
])("%s is dropped", async (_name, field) => {
  const { answer } = await ask({ fields: [...RIGHT, field] });
  expect(answer).toMatchObject({ outcome: "partial", findings: [{ class: "field-mismatch", count: 1 }] });
  expect(answer.text).toBe("Is data encrypted at rest? Yes [q1].\n\nIs data encrypted in transit? Yes [q2].");
});

test("a mismatch withholds everything where the deployment does not drop, or over a third fails", async () => {
  const wrong = { key: "q3", value: true };
  expect((await ask({ fields: [...RIGHT, wrong] }, { onFailure: "withhold" })).answer.outcome).toBe("withheld");
  expect((await ask({ fields: [RIGHT[0], wrong] })).answer.outcome).toBe("withheld");
});

test.each(["Backups are encrypted [q3].", "Backups are not encrypted [q3]."])(
  "prose about a yes/no field is dropped: %s",
  async (prose) => {
    const { answer, deployment } = await ask({ fields: RIGHT, prose });
    expect(answer.outcome).toBe("partial");
    expect(answer.text).not.toContain("Backups");
    expect(await deployment.audit.review(answer.receipt.id)).toMatchObject([{ claims: [{ cited: ["q3"] }] }]);
  },
);

test("a field is never shown without the note that qualifies it", async () => {
  const { answer } = await ask({ fields: [{ key: "q6", value: true }] }, { question: "Single sign-on?" });
  expect(answer.text).toBe("Is single sign-on supported? Yes [q6]. on the Enterprise plan only [q6_note].");
});

test("a field's note does not let prose answer the field's question", async () => {
  const prose = "A second factor is required for all staff [q7_note].";
  expect((await ask({ prose }, { question: "Is a second factor required?" })).answer.outcome).toBe("withheld");
});

test("a model that finds nothing in the records abstains", async () => {
  expect((await ask({})).answer).toMatchObject({ outcome: "abstained", text: "I could not find that in the records." });
});

test("citing a record that is stored but was not retrieved fails", async () => {
  const prose = "The office is in Dublin [q5].";
  expect((await ask({ prose })).answer.outcome).toBe("withheld");
  expect((await ask({ prose }, { question: "Where is the office?" })).answer.outcome).toBe("pass");
});

test("with no record that fits, it abstains and calls no model", async () => {
  const { answer, model } = await ask({}, { question: 'Who is the "CEO" OR NOT*?' });
  expect([answer.outcome, model.calls.length]).toEqual(["abstained", 0]);
});

test.each([
  [
    "a.csv",
    "Vendor review 2026\n\nRef;Question;Response;Comments\n1;Encrypted?;YES;With AES-256.\n\n2;Unanswered?;;\n3;Region?;No fixed region;\n",
  ],
  ["b.csv", '#,Question,Answer\n1,Encrypted?,"Yes. With AES-256."\n3,Region?,No fixed region\n'],
  [
    "c.json",
    '{"answers":[{"id":1,"question":"Encrypted?","answer":true,"note":"With AES-256."},{"id":3,"question":"Region?","answer":"No fixed region"}]}',
  ],
])("%s gives the same records", async (name, text) => {
  expect(await loadRecords(`${folder({ [name]: text })}/${name}`, { file: name, columns: {} })).toEqual([
    { id: "ans_1", question: "Encrypted?", answer: "Yes", value: true },
    { id: "ans_1_note", question: "Encrypted?", answer: "With AES-256.", isNote: true },
    { id: "ans_3", question: "Region?", answer: "No fixed region" },
  ]);
});

test.each([
  ["Y", true, undefined],
  ["Not met", false, undefined],
  ["Yes (AES-256)", true, "(AES-256)"],
  ["No\nPlanned for May.", false, "Planned for May."],
  ["N. America", undefined, undefined],
  ["No. 5 Quay Street", undefined, undefined],
  ["No-one", undefined, undefined],
])("the answer %j is %s", async (answer, value, note) => {
  const path = `${folder({ "q.json": JSON.stringify({ mfa: answer, skipped: "?" }) })}/q.json`;
  const [field, rest] = await loadRecords(path, { file: "q.json", columns: {} });
  expect([field.value, rest?.answer]).toEqual([value, note]);
});

test("a flat JSON form pairs each answer with its justification", async () => {
  const path = `${folder({ "q.json": '{"mfa_status": "Met", "mfa_justification": "For staff."}' })}/q.json`;
  expect(await loadRecords(path, { file: "q.json", columns: {} })).toMatchObject([
    { id: "mfa_status", value: true },
    { id: "mfa_status_note", answer: "For staff." },
  ]);
});

test.each([
  ["id,question,answer\na,One?,Yes\na,Two?,No\n", "two answers have the id a"],
  ["item,reply\nOne?,Yes\n", "name them under columns"],
])("a file that cannot be used says why", async (text, message) => {
  await expect(loadRecords(`${folder({ "q.csv": text })}/q.csv`, { file: "q.csv", columns: {} })).rejects.toThrow(
    message,
  );
});

test("a questionnaire is for its roles alone", async () => {
  const deployment = await open({
    folder: folder(),
    questionnaires: { vendor: { file: "answers.csv", roles: ["reviewer"] } },
  });
  await expect(deployment.ask(QUESTION, { model: scripted("") })).rejects.toMatchObject({ code: "FORBIDDEN" });
  await deployment.close();
});

test.each([
  ["a.csv", "id,question,answer,Notes,Comments\nq1,Is SSO supported?,Yes,,Enterprise plan only"],
  ["a.csv", "id,question,answer,Notes,Notes\nq1,Is SSO supported?,Yes,Enterprise plan only,"],
  ["a.csv", "id,question,answer,Vendor comments (optional)\nq1,Is SSO supported?,Yes,Enterprise plan only"],
  ["a.csv", "id,question,answer,Internal notes,Remarks\nq1,Is SSO supported?,Yes,Ask Raj,Enterprise plan only"],
  ["a.csv", "id,question,answer,response\nq1,Is SSO supported?,Yes,Enterprise plan only"],
  ["a.csv", "id,question,answer,response,note\nq1,Is SSO supported?,,Yes,Enterprise plan only"],
  ["a.csv", "id,question,answer,note\nq1,Is SSO supported?,Yes,\n,,,Enterprise plan only"],
  ["a.csv", "id,question,answer\nq1,Is SSO supported?,Yes\nq1,,Enterprise plan only"],
  ["a.json", '{"q1": "Yes", "q1_comments": "Enterprise plan only", "q1_notes": ""}'],
  ["a.json", '{"q1": {"answer": "Yes"}, "q1_note": "Enterprise plan only"}'],
])("a Yes keeps what qualifies it: %s %j", async (file, text) => {
  const records = await loadRecords(`${folder({ [file]: text })}/${file}`, { file, columns: {} });
  expect(records.map(({ id, answer }) => [id, answer])).toEqual([
    ["q1", "Yes"],
    ["q1_note", "Enterprise plan only"],
  ]);
});

test("erasing an answer erases the record of its prose", async () => {
  const { answer, deployment } = await ask({ fields: RIGHT, prose: LOGS });
  const { proseReceipt } = answer.provenance;
  expect(await deployment.audit.erase(answer.id, "officer")).toEqual([answer.receipt.id, proseReceipt]);
  expect(await deployment.audit.answer(proseReceipt)).toMatchObject({
    content: undefined,
    provenance: { model: "scripted" },
  });
});
