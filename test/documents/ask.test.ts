import { expect, test } from "vitest";
import { folder } from "../cli/run.js";
import { CANARY, call, chainOf, FILES, SETTINGS, scripted } from "../turn/support.js";
import { page, pdf, picture } from "./pdf.mjs";
import { FORMS } from "./printed.mjs";
import { AGREEMENT, CONTRACTS, embeddingServer, indexed } from "./support.js";

const CAP = "What is the liability cap?";
const capOf = (amount) => `The Supplier's total liability is limited to ${amount}.`;
const asserting = (...assertions) => JSON.stringify({ assertions });
const verbatim = (source, quote) => ({ source, quote, claim: quote });

async function contracts(settings = {}) {
  const { deployment, documents } = await indexed(CONTRACTS, settings);
  const { hits } = await documents.search(CAP);
  return { deployment, idOf: (words) => hits.find((hit) => hit.text.includes(words)).id };
}

test("a claim comes with its quote, page and box from the index", async () => {
  const file = pdf([page("Cover."), page("1. Cap.", "", `Note this. ${capOf("$500,000")}`)]);
  const { deployment, documents } = await indexed({ "msa.pdf": file });
  const [{ id }] = (await documents.search(CAP)).hits;
  const answer = await deployment.ask(CAP, { model: scripted(asserting(verbatim(id, capOf("$500,000")))) });
  expect(answer).toMatchObject({
    outcome: "pass",
    assertions: { total: 1, verified: 1 },
    quotes: [
      {
        quote: capOf("$500,000"),
        document: "msa",
        section: "1 Cap",
        page: 2,
        boxes: [{ x: expect.closeTo(138 / 612, 3) }],
      },
    ],
    provenance: { retrieval: { method: "bm25" }, entailment: "no-model" },
  });
  expect((await deployment.audit.replay(answer.receipt.id)).result).toBe("same");
  expect(await chainOf(deployment)).not.toMatch(/Supplier|liability/);
});

test("the prompt marks what is superseded and ends with what controls", async () => {
  const { deployment, idOf } = await contracts();
  const model = scripted(asserting(verbatim(idOf("2,500,000"), capOf("$2,500,000"))));
  expect((await deployment.ask(CAP, { model })).outcome).toBe("pass");
  const [{ prompt }] = model.calls;
  expect(prompt.match(/\$[\d,]+\d/g)).toEqual(["$500,000", "$1,000,000", "$2,500,000"]);
  expect(prompt).toContain(
    `3.1 Cap | type: agreement | authority: 1 | effective: 2021-01-01 | status: superseded by ${idOf("2,500,000")}`,
  );
});

test.each([
  ["the original cap", "500,000", { quote: capOf("$500,000"), claim: capOf("$500,000") }],
  ["the first amendment's cap", "1,000,000", { quote: capOf("$1,000,000"), claim: capOf("$1,000,000") }],
  ["an invented quote", "2,500,000", { quote: `${CANARY} applies.`, claim: capOf("$2,500,000") }],
  ["another number", "2,500,000", { quote: capOf("$2,500,000"), claim: `${CANARY}: ${capOf("$25,000,000")}` }],
])("%s is withheld, and reaches neither the reader nor the rescue", async (_name, source, assertion) => {
  const { deployment, idOf } = await contracts();
  const model = scripted(asserting({ source: idOf(`$${source}`), ...assertion }));
  const answer = await deployment.ask(CAP, { model });
  expect(answer).toMatchObject({
    outcome: "withheld",
    quotes: [],
    assertions: { verified: 0, rejected: [{ index: 0 }] },
  });
  expect(model.calls).toHaveLength(2);
  expect(JSON.stringify([answer, model.calls])).not.toContain(CANARY);
});

test("under drop, only the verified assertions have quotes", async () => {
  const { deployment, idOf } = await contracts({ policy: { onFailure: "drop" } });
  const good = [
    verbatim(idOf("2,500,000"), capOf("$2,500,000")),
    verbatim(idOf("fraud"), "Nothing limits liability for fraud."),
  ];
  const answer = await deployment.ask(CAP, {
    model: scripted(asserting(verbatim(idOf("$500,000"), capOf("$500,000")), ...good)),
  });
  expect(answer).toMatchObject({ outcome: "partial", quotes: [{ index: 1 }, { index: 2 }] });
  expect(answer.text).not.toContain("$500,000");
});

test("with nothing relevant no model is called, and the reply says what is missing and what is closest", async () => {
  const { deployment } = await indexed({ "msa.txt": AGREEMENT });
  const model = scripted(asserting());
  const answer = await deployment.ask(
    "Does Tern Freight's <b>pension</b> insurance cover dental surgery, vision, hearing or travel for support staff?",
    { model },
  );
  expect([answer.outcome, model.calls]).toEqual(["abstained", []]);
  expect(answer.text).toMatch(/Not found in them: “Tern Freight's”.*\n\nThe closest topics:\n- msa, 1 Services/);
  expect(answer.text).not.toContain("<b>");
});

test("a model that finds no answer abstains", async () => {
  const { deployment } = await contracts();
  expect((await deployment.ask(CAP, { model: scripted(asserting()) })).outcome).toBe("abstained");
});

test("an embedder that fails withholds the answer, with a record", async () => {
  const server = await embeddingServer();
  const { deployment } = await contracts({ models: { embedder: { url: server.url, name: "any" } } });
  server.status = 500;
  const answer = await deployment.ask(CAP, { model: scripted(asserting()) });
  expect(answer).toMatchObject({ outcome: "withheld", error: expect.stringContaining("HTTP 500"), receipt: {} });
});

test("beside templates, the documents are a tool", async () => {
  const { deployment } = await contracts({ ...SETTINGS, folder: folder(FILES) });
  const ask = (amount) =>
    deployment.ask(CAP, { model: scripted(call("search_documents", { query: CAP }), capOf(amount)) });
  expect((await ask("$2,500,000")).outcome).toBe("pass");
  expect((await ask("$1,000,000")).outcome).toBe("withheld");
});

test("one answer can join a passage to a calculator's result, and the gate checks both numbers", async () => {
  const { deployment } = await contracts({ ...SETTINGS, folder: folder(FILES) });
  const sum = call("calculate", { operation: "sum", operands: [{ source: "carriers", column: "balance" }] });
  const ask = async (cap, total) => {
    const draft = `${capOf(cap)} The total balance is ${total}.`;
    const model = scripted([call("search_documents", { query: CAP }), call("carriers")], sum, draft);
    return (await deployment.ask(CAP, { model })).outcome;
  };
  expect(await ask("$2,500,000", "$11,386.75")).toBe("pass");
  expect(await ask("$2,500,000", "-$11,386.75")).toBe("withheld");
  expect(await ask("$11,386.75", "$11,386.75")).toBe("withheld");
});

const ACCOUNTS = [
  ["", "2025", "2024"],
  ["Product sales", "$900", "$800"],
  ["Net operating income", "$240", "$200"],
];
const GROWTH = "How much did net operating income grow?";
const accounts = () => indexed(Object.fromEntries([FORMS.PDF("Accounts", ACCOUNTS)]));
const years = (row) => ["2024", "2025"].map((column) => ({ row, column }));

test("a claim from a table comes with its cell and that cell's box", async () => {
  const { deployment } = await accounts();
  const ask = (figure) => {
    const claim = `Net operating income was ${figure} in 2025.`;
    return deployment.ask(GROWTH, {
      model: scripted(asserting({ source: "a_1", quote: "Net operating income", claim })),
    });
  };
  const answer = await ask("$240");
  expect(answer).toMatchObject({
    outcome: "pass",
    quotes: [{ quote: expect.stringContaining("2025: $240"), page: 1 }],
  });
  expect(answer.quotes[0].boxes).toContainEqual(expect.objectContaining({ x: expect.closeTo(236 / 612, 3) }));
  expect((await ask("$200")).outcome).toBe("withheld");
});

test.each([
  ["change", "The change in net operating income from 2024 to 2025 is $40.", "pass"],
  ["change", "The change in net operating income from 2024 to 2025 is $100.", "withheld"],
  ["change", "The change in product sales from 2024 to 2025 is $40.", "withheld"],
  ["percent_change", "The percent change in net operating income from 2024 to 2025 is 20%.", "pass"],
  ["percent_change", "The percent change in net operating income from 2025 to 2024 is 20%.", "withheld"],
])("the model may ask for a %s of a table's cells: %s", async (operation, claim, outcome) => {
  const { deployment } = await accounts();
  const model = scripted(
    JSON.stringify({ calculations: [{ operation, operands: years(2) }], assertions: [] }),
    asserting({ source: "calculation", quote: "Net operating income", claim }),
  );
  const answer = await deployment.ask(GROWTH, { model });
  expect(model.calls[0].prompt).toContain("[2] | Net operating income | $240 | $200");
  expect(answer.outcome).toBe(outcome);
  expect(answer.quotes).toMatchObject(outcome === "pass" ? [{ document: "a", boxes: { length: 2 } }] : []);
});

test("a calculation that is refused goes back to the model, which cannot ask for ever", async () => {
  const { deployment } = await accounts();
  const model = scripted(
    JSON.stringify({ calculations: [{ operation: "change", operands: years(9) }], assertions: [] }),
  );
  expect(await deployment.ask(GROWTH, { model })).toMatchObject({
    outcome: "withheld",
    findings: [{ class: "model-loop" }],
  });
  expect(model.calls[1].prompt).toContain("A calculation was refused");
});

const SCANNED = { "msa.pdf": pdf([page(`1. Cap. ${capOf("$500,000")}`), [picture()], [picture(), [300, 760, "3"]]]) };

test("an answer from a document with unread pages says so, and replays", async () => {
  const { deployment } = await indexed(SCANNED);
  const answer = await deployment.ask(CAP, { model: scripted(asserting(verbatim("msa_1", capOf("$500,000")))) });
  expect(answer).toMatchObject({ outcome: "pass", provenance: { unread: [{ document: "msa", pages: [2, 3] }] } });
  expect(answer.text).toMatch(/\$500,000.*\n\nPages 2–3 of msa could not be read\.$/);
  expect((await deployment.audit.replay(answer.receipt.id)).result).toBe("same");
});

test("an abstention names unread pages too, and so does an answer beside templates", async () => {
  const { deployment } = await indexed(SCANNED, { ...SETTINGS, folder: folder(FILES) });
  const answers = [
    await deployment.ask("Is there a pet deposit?", { source: "documents", model: scripted(asserting()) }),
    await deployment.ask(CAP, { model: scripted(call("search_documents", { query: CAP }), capOf("$500,000")) }),
  ];
  expect(answers.map(({ outcome }) => outcome)).toEqual(["abstained", "pass"]);
  for (const { text } of answers) expect(text).toContain("Pages 2–3 of msa could not be read.");
});

test.each([
  ["Was it changed later?", 1],
  ["Is there a pet deposit?", 0],
])("after a question on the cap, %j finds its passages %i times", async (question, times) => {
  const { deployment, idOf } = await contracts();
  const reply = asserting(verbatim(idOf("2,500,000"), capOf("$2,500,000")));
  const { receipt } = await deployment.ask(CAP, { model: scripted(reply) });
  const model = scripted(reply);
  const { id } = await deployment.ask(question, { model, history: [receipt.id] });
  expect((await deployment.audit.answer(id)).provenance).toMatchObject({ parent: receipt.id });
  expect(model.calls.filter(({ prompt }) => prompt.includes("limited to $1,000,000"))).toHaveLength(times);
});
