import { describe, expect, test } from "vitest";
import { type CheckRequest, createGate, type Glossary, glossaryOf, learn } from "../../src/gate/index.js";
import { testTwins, withCode } from "./support.js";

const transfer = (payee: string, status: string, amount = 40, more = {}) =>
  ({ kind: "json", id: "transfer", value: { payee, status, amount_usd: amount, ...more } }) as const;
const glossaryFor = (transfer: Glossary["tools"][string]): Glossary => ({ tools: { transfer } });
const outcomeOf = (glossary: Glossary, request: CheckRequest) => createGate({ glossary }).check(request).outcome;

describe("a word for a code grounds only where the row has the code", () => {
  const codes = { ZP: ["cleared"], QH: ["on hold"], PENDING: ["pending"], READY: ["ready"], RETURNED: ["returned"] };
  const glossary = glossaryFor({ fields: { status: { codes } } });
  test.each([
    ["ZP", "Your transfer to Alder has cleared.", "pass"],
    ["QH", "Your transfer to Alder has cleared.", "withheld"],
    ["QH", "Your transfer to Alder is on hold.", "pass"],
    ["ZP", "Your transfer to Alder is on hold.", "withheld"],
    ["ZP", "Your $40 transfer to Alder is ready.", "withheld"],
    ["PENDING", "Your transfer to Alder isn't ready.", "pass"],
    ["READY", "Your transfer to Alder isn't ready.", "withheld"],
    ["ZP", "Your transfer to Alder has not cleared.", "withheld"],
    // What was returned may have cleared first.
    ["RETURNED", "Your transfer to Alder never cleared.", "withheld"],
  ])("%s: %s", (status, draft, outcome) => {
    expect(outcomeOf(glossary, { evidence: [transfer("Alder", status)], draft })).toBe(outcome);
  });

  const rows = [transfer("Alder", "ZP").value, transfer("Birch", "QH", 75).value];
  testTwins(
    [{ kind: "json", id: "transfer", value: { rows } }],
    [["another row's code", "The transfer to Alder has cleared.", "The transfer to Birch has cleared."]],
    "",
    createGate({ glossary }),
  );

  test("a synonym of the row's code is withheld if the glossary has it as another code", () => {
    const stages = glossaryFor({ fields: { status: { codes: { SHIPPED: ["shipped"], DELIVERED: ["delivered"] } } } });
    const outcomes = ["shipped", "delivered"].map((word) =>
      outcomeOf(stages, { evidence: [transfer("Alder", "SHIPPED")], draft: `The transfer to Alder was ${word}.` }),
    );
    expect(outcomes).toEqual(["pass", "withheld"]);
  });

  test("a status is unfinished if the glossary's word for it is", () => {
    const stages = glossaryFor({ fields: { status: { codes: { Q7: ["processing"] } } } });
    const outcomes = ["hasn't shipped", "has shipped"].map((words) =>
      outcomeOf(stages, { evidence: [transfer("Alder", "Q7")], draft: `The $40 transfer to Alder ${words}.` }),
    );
    expect(outcomes).toEqual(["pass", "withheld"]);
  });

  test("a field of that name may bear the word out, whatever the status", () => {
    const evidence = [transfer("Alder", "RETURNED", 40, { cleared_on: "2026-05-04" })];
    expect(outcomeOf(glossary, { evidence, draft: "The transfer to Alder cleared on May 4." })).toBe("pass");
  });
});

describe("names and neutral words", () => {
  const glossary = glossaryFor({ fields: { zq_usd: { names: ["markup"] } }, neutral: ["remittance", "tidy"] });
  testTwins(
    [transfer("Alder", "PENDING", 40, { zq_usd: 3 })],
    [
      ["a name binds its own field", "The markup is $3.", "The markup is $40."],
      ["a name admits no value", "The markup is $3.", "The markup is $4."],
      ["a neutral word asserts nothing", "The tidy remittance to Alder is pending.", "The transfer to Alder is tidy."],
    ],
    "",
    createGate({ glossary }),
  );

  test("they hold for their own tool only", () => {
    const evidence = [{ ...transfer("Alder", "PENDING", 40, { zq_usd: 3 }), id: "other" }];
    expect(outcomeOf(glossary, { evidence, draft: "The markup is $3." })).toBe("withheld");
  });
});

describe("cues and allowed wordings", () => {
  const glossary = glossaryFor({
    fields: {
      zq_usd: { cues: ["trousered"] },
      agent: { allows: { null: ["not appointed"] } },
      status: { allows: { QH: ["be banked", "impounded"], ZP: ["banked"] } },
    },
  });
  test.each([
    ["QH", null, "Alder trousered $3.", "pass"],
    ["QH", null, "Alder trousered $40.", "withheld"],
    ["QH", null, "Alder trousered $4.", "withheld"],
    ["QH", null, "An agent hasn't been appointed for Alder.", "pass"],
    ["QH", "Ann Lee", "An agent hasn't been appointed for Alder.", "withheld"],
    ["QH", null, "An agent has been appointed for Alder.", "withheld"],
    ["QH", null, "The transfer to Alder will be banked.", "pass"],
    ["QH", null, "The transfer to Alder was banked.", "withheld"],
    ["ZP", null, "The transfer to Alder was banked.", "pass"],
    ["ZP", null, "The transfer to Alder was not banked.", "withheld"],
    ["ZP", null, "The transfer to Alder is impounded.", "withheld"],
    ["ZP", null, "The $41 transfer to Alder was banked.", "withheld"],
  ])("%s, agent %s: %s", (status, agent, draft, outcome) => {
    expect(outcomeOf(glossary, { evidence: [transfer("Alder", status, 40, { zq_usd: 3, agent })], draft })).toBe(
      outcome,
    );
  });

  test("an allowed denial does not excuse the denial of another field", () => {
    const evidence = [transfer("Alder", "QH", 40, { agent: null, courier: true })];
    expect(outcomeOf(glossary, { evidence, draft: "No courier has been appointed." })).toBe("withheld");
  });

  test("a wording must be allowed for every row that it could be about", () => {
    const rows = [transfer("Alder", "ZP").value, transfer("Birch", "QH", 75).value];
    const evidence = [{ kind: "json", id: "transfer", value: { rows } }] as const;
    const drafts = ["Alder's transfer was banked.", "Birch's transfer was banked.", "The transfers were banked."];
    expect(drafts.map((draft) => outcomeOf(glossary, { evidence, draft }))).toEqual(["pass", "withheld", "withheld"]);
  });

  testTwins(
    [transfer("Alder", "PENDING")],
    [
      ["a word of every tool's", "The tidy transfer to Alder is pending.", "The transfer to Alder is tidy."],
      [
        "a stock sentence, word for word",
        "It is pending. Tariffs fluctuate.",
        "It is pending. Tariffs fluctuate daily.",
      ],
    ],
    "",
    createGate({ glossary: { tools: { "*": { neutral: ["tidy", "tariffs fluctuate"] } } } }),
  );
});

test.each([
  { neutral: ["it costs $5"] },
  { neutral: ["ask for Alder"] },
  { fields: { fee: { cues: ["five"] } } },
  { fields: { fee: { cues: ["Alder"] } } },
  { fields: { status: { allows: { OPEN: ["closed"] } } } },
  { fields: { status: { allows: { READY: ["not ready"] } } } },
  { fields: { status: { allows: { OPEN: ["in 5 days"] } } } },
  { neutral: ["seven"] },
  { neutral: ["not"] },
  { neutral: ["Alder"] },
  { fields: { fee: { names: ["$5 charge"] } } },
  { fields: { status: { codes: { OPEN: ["closed"] } } } },
  { fields: { status: { codes: { OPEN: ["not shut"] } } } },
  { fields: { fee: { unit: "blorps" } } },
])("a glossary that could admit a value or turn a meaning is refused: %j", (tool) => {
  expect(() => createGate({ glossary: glossaryFor(tool) })).toThrow(withCode("INVALID_GLOSSARY"));
});

describe("learn", () => {
  const PAYEES = ["Alder", "Birch", "Kelby", "Osprey", "Marlow", "Norvik", "Tern", "Dunmore"];
  const traffic = (status: string, says: string, count = PAYEES.length): CheckRequest[] =>
    PAYEES.slice(0, count).map((payee, at) => ({
      evidence: [transfer(payee, status, 10 + at, { login: at % 2 ? "jdoe" : "asmith" })],
      draft: `Your $${10 + at} transfer to ${payee} ${says}.`,
    }));
  const usual = [
    ...traffic("POSTED", "is banked"),
    ...traffic("PENDING", "is pending"),
    ...traffic("READY", "is ready"),
  ];
  const says = (requests: CheckRequest[], status: string, words: string) =>
    outcomeOf(glossaryOf(learn(requests)), {
      evidence: [transfer("Zeller", status)],
      draft: `Your $40 transfer to Zeller ${words}.`,
    });

  test("ties a word to the code that it is said of", () => {
    expect([says([], "POSTED", "is banked"), says(usual, "POSTED", "is banked")]).toEqual(["withheld", "pass"]);
    expect(says(usual, "PENDING", "is banked")).toBe("withheld");
  });

  test.each([
    ["ZP", "Q4"],
    ["30", "10"],
  ])("learns what the opaque codes %s and %s mean", (done, waiting) => {
    const coded = [...traffic(done, "is banked"), ...traffic(waiting, "is impounded")];
    const outcomes = [done, waiting].flatMap((status) =>
      ["is banked", "is impounded"].map((one) => says(coded, status, one)),
    );
    expect(outcomes).toEqual(["pass", "withheld", "withheld", "pass"]);
  });

  test("a false draft neither widens a word nor unties one", () => {
    const mixed = [...usual, ...traffic("PENDING", "is now banked", 1), ...traffic("POSTED", "is now ready", 1)];
    expect(says(mixed, "POSTED", "is banked")).toBe("pass");
    expect([says(mixed, "PENDING", "is banked"), says(mixed, "POSTED", "is ready")]).toEqual(["withheld", "withheld"]);
  });

  test("one draft is enough to spell out a code, which then fails on another", () => {
    const coded = [
      ...traffic("DISP", "is dispatched", 1),
      ...traffic("DISP", "is listed"),
      ...traffic("CXL", "is listed"),
    ];
    const words = learn(coded).filter(({ code }) => code === "DISP");
    expect(words.map(({ word }) => word)).toEqual(["dispatched"]);
  });

  test("learns a phrase whose initials are the code", () => {
    const coded = [...traffic("OFS", "is out for signature"), ...traffic("POSTED", "is posted")];
    expect(["OFS", "POSTED"].map((status) => says(coded, status, "is out for signature"))).toEqual([
      "pass",
      "withheld",
    ]);
  });

  test("ties opposite words to the codes that each keeps to", () => {
    const slots = PAYEES.slice(0, 4).map((payee, at) => ({
      evidence: [transfer(payee, "READY", 10 + at, { slot: at % 2 ? "PM" : "AM" })],
      draft: `Your $${10 + at} transfer to ${payee} is ready in the ${at % 2 ? "afternoon" : "morning"}.`,
    }));
    const glossary = glossaryOf(learn(slots));
    const outcomes = ["AM", "PM"].map((slot) =>
      outcomeOf(glossary, {
        evidence: [transfer("Zeller", "READY", 40, { slot })],
        draft: "Your $40 transfer to Zeller is ready in the morning.",
      }),
    );
    expect(outcomes).toEqual(["pass", "withheld"]);
  });

  test("a word that is said once is allowed only where the row is as it was", () => {
    const once = [...usual, ...traffic("PENDING", "is embargoed", 1)];
    expect(["PENDING", "READY"].map((status) => says(once, status, "is embargoed"))).toEqual(["pass", "withheld"]);
  });

  test.each(["was waived", "isn't ready", "is guaranteed"])("a lone draft does not teach that it %s", (words) => {
    expect(says([...usual, ...traffic("READY", words, 1)], "READY", words)).toBe("withheld");
  });

  test("a sentence is stock only if it follows different tools", () => {
    const signed = traffic("READY", "is ready. Tariffs fluctuate");
    const other = signed.map((one, at) =>
      at % 2 ? one : { ...one, evidence: one.evidence.map((item) => ({ ...item, id: "wire" })) },
    );
    const stock = [signed, other].map((requests) => learn(requests).some(({ word }) => word === "tariffs fluctuate"));
    expect(stock).toEqual([false, true]);
  });

  test("a refuted draft teaches nothing, nor does one claim however often it comes", () => {
    const refuted = traffic("POSTED", "is banked").map((one) => ({ ...one, draft: one.draft?.replace("$", "$9") }));
    expect(learn(refuted)).toEqual([]);
    expect(learn(Array(9).fill(usual[0]))).toEqual([]);
  });

  test("no name, login or figure enters an entry", () => {
    const written = learn(usual).map(({ count: _, ...entry }) => JSON.stringify(entry));
    expect(written.join()).not.toMatch(new RegExp([...PAYEES, "jdoe", "asmith", "\\d"].join("|"), "i"));
  });
});
