import { expect, test } from "vitest";
import { CANARY, call, deploy, SETTINGS, scripted } from "./support.js";

const outbound = { send_email: { gated: ["subject", "body"], recipient: { argument: "to", column: "email" } } };
const KELBY = "ap@kelby.example";
const email = (to, body) => ({ to, subject: "Thank you", body });

test.each([
  ["their own balance", email(KELBY, "Kelby has a balance of 1,200.50 USD."), true],
  ["their own balance, in the second person", email(KELBY, "Dear Kelby,\n\nYour balance is $1,200.50."), true],
  ["another's balance as theirs", email(KELBY, "Kelby has a balance of 310.25 USD."), false],
  ["a true sentence about another", email(KELBY, "Tern has a balance of 310.25 USD."), false],
  ["another's name in the greeting", email(KELBY, "Dear Tern,\n\nYour balance is $1,200.50."), false],
  ["a rank that only holds among their own rows", email(KELBY, "Kelby has the highest balance."), false],
  ["a figure in the subject", { ...email(KELBY, "Kelby has 2 late shipments."), subject: "You owe $310.25" }, false],
  ["an address that was not fetched", email("someone@else.example", "Hello."), false],
  ["several addresses", email([KELBY, "ap@tern.example"], "Kelby has 2 late shipments."), false],
  ["a body that is not text", email(KELBY, { html: "Tern owes 5" }), false],
  ["more text under a gated name in another case", { ...email(KELBY, "Thank you."), Body: "77" }, false],
  ["more text under an unlisted name", { ...email(KELBY, "Thank you."), html: "Kelby owes 77" }, false],
  ["more text deep in an unlisted name", { ...email(KELBY, "Thank you."), parts: [{ text: "Kelby owes 77" }] }, false],
  ["more text as a name", { ...email(KELBY, "Thank you."), "Kelby owes 77": true }, false],
  [
    "an address, a number and a flag beside it",
    { ...email(KELBY, "Thank you."), cc: ["b@c.example"], n: 1, x: true },
    true,
  ],
  ["text under another name", { to: KELBY, message: "Tern owes 5" }, false],
])("an email with %s", async (_name, args, allowed) => {
  const deployment = await deploy({ outbound });
  const rows = [
    { carrier: "Kelby", email: KELBY, late_shipments: 2, balance_usd: "1200.50" },
    { carrier: "Tern", email: "ap@tern.example", late_shipments: 7, balance_usd: "310.25" },
  ];
  const table = { kind: "table", id: "t", columns: Object.keys(rows[0]), rows: rows.map(Object.values) };
  for (const item of [table, { kind: "json", id: "j", value: { results: rows } }]) {
    const decision = await deployment.checkOutbound({ tool: "send_email", arguments: args, evidence: [item] });
    expect(decision.allowed).toBe(allowed);
    expect(decision.answers.at(-1).receipt.id).toBeTruthy();
  }
});

test.each(["Send_Email", "functions.send_email", "sendEmail", "mcp__mail__send_email"])(
  "%s is gated too",
  async (tool) => {
    const deployment = await deploy({ outbound: { send_email: { gated: ["body"] } } });
    const decision = await deployment.checkOutbound({ tool, arguments: { body: "Kelby has 30 vans." }, evidence: [] });
    expect(decision.allowed).toBe(false);
  },
);

test("nested fields are gated by path, and an ungated one goes as it is", async () => {
  const deployment = await deploy({ outbound: { post: { gated: ["blocks.text"], ungated: ["channel"] } } });
  const evidence = [{ kind: "json", id: "fleet", value: [{ name: "Kelby", vans: 30 }] }];
  const post = (...texts) => {
    const args = { channel: "Fleet news", blocks: texts.map((text) => ({ type: "section", text })) };
    return deployment.checkOutbound({ tool: "post", arguments: args, evidence });
  };
  expect(await post("Kelby has 30 vans.")).toMatchObject({ allowed: true, arguments: { channel: "Fleet news" } });
  expect((await post("Kelby has 30 vans.", "Kelby has 31 vans.")).allowed).toBe(false);
});

test("each customer gets one email, and a refused one is neither sent nor echoed", async () => {
  const sent = [];
  const deployment = await deploy({ outbound }, {}, { senders: { send_email: (args) => sent.push(args) } });
  const kelby = email(KELBY, "Kelby has a balance of 1,200.50 USD.");
  const tern = email("ap@tern.example", "Tern has a balance of 310.25 USD.");
  const model = scripted(
    call("carriers"),
    [call("send_email", kelby), call("send_email", { ...tern, body: `Tern has a balance of 1,200.50 USD. ${CANARY}` })],
    [call("send_email", tern), call("send_email", kelby)],
    "Kelby has 2 late shipments.",
  );
  const answer = await deployment.ask("Remind them.", { model });
  expect(sent).toEqual([kelby, tern]);
  expect(answer.evidence.slice(1).map(({ rows }) => rows[0])).toEqual([
    [KELBY, "sent"],
    [tern.to, "sent"],
  ]);
  expect(JSON.stringify(model.calls)).not.toContain(CANARY);
  expect(await deployment.audit.erase(answer.receipt.id, "ann")).toHaveLength(1 + 6);
});

test("an address that is hidden stays out of the note that it was written to", async () => {
  const carriers = { ...SETTINGS.templates.carriers, columns: { email: { hidden: true } } };
  const settings = { outbound, templates: { carriers } };
  const deployment = await deploy(settings, {}, { senders: { send_email: () => {} } });
  const model = scripted(call("carriers"), call("send_email", email(KELBY, "Thank you.")), "Thank you.");
  const answer = await deployment.ask("Thank Kelby.", { model });
  expect(answer.evidence.at(-1).rows).toEqual([["sent"]]);
});

test("a recipient gets two tries, and a rescue cannot send", async () => {
  const sent = [];
  const deployment = await deploy({ outbound }, {}, { senders: { send_email: (args) => sent.push(args) } });
  const [wrong, right] = [9, 2].map((count) => call("send_email", email(KELBY, `Kelby has ${count} late shipments.`)));
  const model = scripted(call("carriers"), [wrong, wrong, right], "Kelby has 9 late shipments.", right);
  await deployment.ask("Remind them.", { model });
  expect(sent).toEqual([]);
  expect(model.calls.at(-1).tools.map(({ name }) => name)).toEqual(["carriers", "calculate"]);
});

test("a list longer than maxSteps is sent to its end", async () => {
  const sent = [];
  const settings = { outbound, turn: { maxSteps: 2 } };
  const deployment = await deploy(settings, {}, { senders: { send_email: ({ to }) => sent.push(to) } });
  const addresses = ["kelby", "tern", "osprey"].map((name) => `ap@${name}.example`);
  const sends = addresses.map((to) => call("send_email", email(to, "Thank you.")));
  const model = scripted(call("carriers"), ...sends, "Kelby has 2 late shipments.");
  expect((await deployment.ask("Thank them.", { model })).outcome).toBe("pass");
  expect(sent).toEqual(addresses);
});

test("the words of the question do not reach the recipient", async () => {
  const sent = [];
  const deployment = await deploy({ outbound }, {}, { senders: { send_email: (args) => sent.push(args) } });
  const send = call("send_email", email(KELBY, "Kelby has a suspicious balance of 1,200.50 USD."));
  await deployment.ask("Email Kelby about its suspicious balance.", { model: scripted(call("carriers"), send, "") });
  expect(sent).toEqual([]);
});
