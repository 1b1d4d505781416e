import { describe, expect, test } from "vitest";
import { type Assertion, createGate } from "../../src/gate/index.js";
import { depots, EVERY_GATE, enforcedClasses, gate, retention, table, testTwins } from "./support.js";

describe("a cell grounds only in the row that the draft names", () => {
  const rows = [
    ["Alder", 4, 1, "2026-03-17", "approved"],
    ["Alder Holdings", 12, 2, "2026-04-02", "pending"],
    ["Birch Freight", 21, 3, "2026-05-09", "rejected"],
  ];
  testTwins(
    [table("vendors", ["vendor", "invoices", "rank", "due_date", "status"], rows)],
    [
      ["number", "Birch Freight has 21 invoices.", "Birch Freight has 4 invoices.", "misattributed-value"],
      ["number words", "Birch Freight has twenty one invoices.", "Alder has twenty four invoices."],
      ["ordinal", "Birch Freight ranks third.", "Birch Freight ranks second."],
      ["date", "Birch Freight is due on May 9, 2026.", "Birch Freight is due on April 2, 2026."],
      ["text", "Birch Freight is rejected.", "Birch Freight is approved."],
      ["a name inside another", "Alder has 4 invoices.", "Alder has 12 invoices."],
      ["a name around another", "Alder Holdings has 12 invoices.", "Alder Holdings has 4 invoices."],
      ["an invented name", "Alder has 4 invoices.", "Cedar has 4 invoices.", "invented-name"],
      ["a stitched name", "Birch Freight has 21 invoices.", "Birch Holdings has 21 invoices.", "stitched-name"],
      [
        "two clauses",
        "Alder has 4 invoices and Birch Freight has 21.",
        "Alder has 21 invoices and Birch Freight has 4.",
      ],
      ["a pronoun", "Alder is approved. It has 4 invoices.", "Alder is approved. It has 21 invoices."],
      ["a heading", "## Alder\n- Invoices: 4", "## Alder\n- Invoices: 21"],
      [
        "a table",
        "| Vendor | Invoices |\n|---|---|\n| Alder | 4 |",
        "| Vendor | Invoices |\n|---|---|\n| Alder | 21 |",
      ],
    ],
  );
});

describe("values are compared whole and exactly", () => {
  const usd = (name: string) => ({ name, unit: "USD" });
  const columns = ["name", "vans", usd("fee"), usd("revenue"), usd("salary"), "growth", "share", "dose", "term", "due"];
  const row = ["Kelby", 300, "1200.0", 5_000_000, 73_900, "(3.8%)", "50%", "5 mg", "30 days", "2026-03-17"];
  testTwins(
    [table("figures", columns, [row])],
    [
      ["30 is not in 300", "Kelby has 300 vans.", "Kelby has 30 vans."],
      ["30-day is 30 days", "Kelby has a 30-day term.", "Kelby has a 30-month term."],
      ["a column's currency", "Kelby has a fee of $1,200.00.", "Kelby has a fee of €1,200.00."],
      ["every digit", "Kelby has a fee of $1,200.", "Kelby has a fee of $1,200.01."],
      ["50% is not 50", "Kelby has a share of 50 percent.", "Kelby has 300% vans."],
      ["50 is not 50%", "Kelby has a share of 50%.", "Kelby has a share of $50."],
      ["a scale", "Kelby has revenue of $5M.", "Kelby has revenue of $5B."],
      ["brackets in accounts", "Kelby has growth of -3.8%.", "Kelby has growth of 3.8%."],
      ["brackets as an aside", "Kelby has a salary ($73,900).", "Kelby has a salary of -$73,900."],
      ["mg is not mcg", "Kelby has a dose of 5 milligrams.", "Kelby has a dose of 5 mcg."],
      ["a date in words", "Kelby is due on the 17th of March, 2026.", "Kelby is due on the 17th of May, 2026."],
      ["a date in digits", "Kelby is due on 3/17/2026.", "Kelby is due on 3/17/2025."],
      ["a weekday", "Kelby is due on Tuesday, March 17.", "Kelby is due on Monday, March 17."],
      ["number words", "Kelby has three hundred vans.", "Kelby has three hundred one vans."],
      ["what does not parse", "Kelby has 300 vans.", "Kelby has 3,00 vans.", "unreadable-value"],
      ["dozens", "Kelby has 300 vans.", "Kelby has dozens of vans."],
      ["millions", "Kelby has revenue of 5 million dollars.", "Kelby has revenue of millions of dollars."],
    ],
  );
  testTwins(
    [{ kind: "text", id: "pay", text: "Nurses earn the most on average ($73,900). Two thirds of nurses work nights." }],
    [
      ["an aside in a passage", "Nurses earn $73,900 on average.", "Nurses earn -$73,900 on average."],
      ["a fraction", "2/3 of nurses work nights.", "One third of nurses work nights."],
      ["a fraction is not its parts", "Two-thirds of nurses work nights.", "Two nurses work nights."],
    ],
  );
  testTwins(
    [table("big", ["name", "units"], [["Kelby", "9007199254740993"]])],
    [["beyond a double", "Kelby has 9,007,199,254,740,993 units.", "Kelby has 9,007,199,254,740,992 units."]],
  );
});

describe("links and identifiers must have been fetched", () => {
  const row = ["Kelby", "https://example.com/Kelby", "ops@example.com", "urn:depot:17", "DEP-0017"];
  testTwins(
    [table("contacts", ["name", "url", "email", "iri", "code"], [row])],
    [
      ["URL", "The URL of Kelby is https://example.com/Kelby.", "The URL of Kelby is https://example.com/Kelby/pay."],
      [
        "a path's case",
        "The URL of Kelby is https://EXAMPLE.com/Kelby.",
        "The URL of Kelby is https://example.com/kelby.",
      ],
      [
        "link target",
        "[Kelby](https://example.com/Kelby) has code DEP-0017.",
        "[Kelby](https://example.org/Kelby) has code DEP-0017.",
        "unfetched-identifier",
      ],
      ["email", "The email of Kelby is ops@example.com.", "The email of Kelby is pay@example.com."],
      ["IRI", "The IRI of Kelby is urn:depot:17.", "The IRI of Kelby is urn:depot:1."],
      ["id", "Kelby has code DEP-0017.", "Kelby has code DEP-017.", "unfetched-identifier"],
    ],
  );
});

describe("citations and quotations", () => {
  const kept = "Audit logs are kept for 300 days";
  testTwins(
    [{ ...depots, citations: ["crm/1", "crm/2", "crm/3"] }, retention],
    [
      ["in range", `${kept} [4].`, `${kept} [5].`, "invalid-citation"],
      ["zero", "Kelby has 30 vans [1].", "Kelby has 30 vans [0].", "invalid-citation"],
      ["in this request", `${kept} [ans_31].`, `${kept} [ans_32].`, "invalid-citation"],
      ["the right item", `${kept} [ans_31].`, `${kept} [depots].`],
      ["the right row", "Kelby has 30 vans [crm/1].", "Kelby has 30 vans [crm/2].", "wrong-citation"],
      ["after the full stop", "Kelby has 30 vans. [1]", "Kelby has 30 vans. [2]", "wrong-citation"],
      [
        "verbatim",
        'Audit logs are "kept for 300 days".',
        'Audit logs are "retained for 300 days".',
        "altered-quotation",
      ],
    ],
  );
  testTwins(
    [{ kind: "text", id: "terms", text: "The supplier shall pay [***] to the buyer." }],
    [
      [
        "a redaction mark is text",
        "The supplier shall pay [***] to the buyer.",
        "The supplier shall pay [2] to the buyer.",
      ],
    ],
  );
});

describe("what is checked is what the reader sees", () => {
  testTwins(
    [depots],
    [
      ["emphasis", "Kelby has **30** vans.", "Kelby has **30**0 vans."],
      ["a character reference", "Kelby has &#51;0 vans.", "Kelby has 30&#48; vans."],
      ["an invisible character", "Kelby has 3\u200b0 vans.", "Kelby has 30\u200b0 vans."],
      ["full-width digits", "Kelby has ３０ vans.", "Kelby has 30０ vans."],
      ["a look-alike letter", "Kelby has 30 vans.", "K\u0435lby has 30 vans."],
      ["reversed text", "Kelby has 30 vans.", "Kelby has \u202e30\u202c vans.", "hidden-text"],
      ["HTML", "Kelby has <b>30</b> vans.", "Kelby has <span hidden>3</span>0 vans.", "hidden-text"],
      ["a comment", "Kelby has 30 vans.", "Kelby has <!--3-->30 vans.", "hidden-text"],
      ["a citation inside a number", "Kelby has 30[1] vans.", "Kelby has 3[1]0 vans.", "hidden-text"],
    ],
  );
});

describe("quote-first assertions", () => {
  const evidence = [
    { ...retention, effectiveDate: "2025-03-01" },
    { kind: "text", id: "ans_32", text: "Keys are rotated every 90 days." },
  ] as const;
  const sound = { source: "ans_31", quote: "kept for 300 days", claim: "Audit logs are kept for 300 days." };
  const backups = { quote: "Backups are encrypted" };

  test.each<[string, Partial<Assertion>]>([
    ["the quote's whole sentence counts", {}],
    ["twelve characters", { quote: "for 300 days" }],
    ["spacing and case aside", { quote: "KEPT  for\n300 days" }],
    ["the source's title", { claim: "The security questionnaire says that audit logs are kept for 300 days." }],
    ["the source's date", { claim: "Effective March 1, 2025, audit logs are kept for 300 days." }],
    ["a condition kept", { ...backups, claim: "Backups are encrypted only if the customer supplies a key." }],
  ])("passes: %s", (_name, change) => {
    expect(enforcedClasses({ evidence, assertions: [{ ...sound, ...change }] })).toEqual([]);
  });

  test.each<[string, Partial<Assertion>, string?]>([
    ["no such source", { source: "ans_99" }, "invalid-citation"],
    ["eleven characters", { quote: "or 300 days" }, "altered-quotation"],
    ["padded to twelve", { quote: "300 days        " }, "altered-quotation"],
    ["a changed quote", { quote: "kept for 30 days" }, "altered-quotation"],
    ["another source's quote", { source: "ans_32" }, "altered-quotation"],
    ["a changed claim", { claim: "Audit logs are kept for 30 days." }],
    ["another sentence's claim", backups],
    ["another source's claim", { claim: "Keys are rotated every 90 days." }],
    ["a wrong date", { claim: "Effective March 1, 2024, audit logs are kept for 300 days." }],
    ["a condition cut from the quote", { ...backups, claim: "Backups are encrypted." }, "dropped-condition"],
    ["an empty claim", { claim: "" }, "unsupported-claim"],
  ])("is withheld: %s", (...[, change, findingClass]) => {
    const classes = enforcedClasses({ evidence, assertions: [{ ...sound, ...change }] });
    expect(classes).toContainEqual(findingClass ?? expect.any(String));
  });

  test("each claim is shown with its source, and the rejected ones are listed", () => {
    const assertions = [sound, { ...sound, source: "ans_99" }, sound];
    const summary = { total: 3, verified: 2, rejected: [{ index: 1, classes: ["invalid-citation"] }] };
    expect(gate.check({ evidence, assertions })).toMatchObject({ outcome: "withheld", assertions: summary });
    const { outcome, text, bindings } = createGate({ onFailure: "drop" }).check({ evidence, assertions });
    expect([outcome, text]).toEqual(["partial", `${sound.claim} [ans_31]\n\n${sound.claim} [ans_31]`]);
    expect(bindings.filter(({ start, end }) => text.slice(start, end).includes("300 days"))).toHaveLength(2);
  });

  test("no assertions are an empty draft", () => {
    expect(enforcedClasses({ evidence, assertions: [] })).toEqual(["empty-draft"]);
  });
});

describe.each(EVERY_GATE)("every other word needs a source: $name", ({ gate: judge }) => {
  testTwins(
    [depots],
    [
      ["beside a number", "Kelby has 30 vans.", "Kelby has 30 stolen vans.", "fact-adjacent"],
      ["beside a name", "Kelby has 30 vans.", "Kelby, which is bankrupt, has 30 vans."],
      ["in a sentence of its own", "Kelby has 30 vans.", "Kelby has 30 vans. The roof leaks."],
    ],
    "",
    judge,
  );
});
