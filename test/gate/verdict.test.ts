import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { createGate, type Evidence, type Verdict } from "../../src/gate/index.js";
import { depots, gate, retention, table } from "./support.js";

const [KELBY, TERN, OSPREY] = ["Kelby has 30 vans.", "Tern Harbour has 300 vans.", "Osprey Point has 20 vans."];
const WRONG = "Osprey Point has 77 vans.";

const bound = ({ text, bindings }: Verdict) =>
  bindings.map(({ start, end, ...place }) => ({ shown: text.slice(start, end), ...place }));

describe("drop", () => {
  const drop = (draft: string) => createGate({ onFailure: "drop" }).check({ evidence: [depots], draft });

  test.each([
    ["a third", `${WRONG} ${KELBY} ${TERN}`, `${KELBY} ${TERN}`],
    ["the last sentence", `${KELBY} ${TERN} ${WRONG}`, `${KELBY} ${TERN}`],
    ["a list item, with its marker", `- ${KELBY}\n- ${WRONG}\n- ${TERN}`, `- ${KELBY}\n- ${TERN}`],
    ["a paragraph", `${KELBY}\n\n${WRONG}\n\n${TERN}`, `${KELBY}\n\n${TERN}`],
    ["a sentence, with its citation", `${KELBY} ${WRONG} [3] ${TERN}`, `${KELBY} ${TERN}`],
    [
      "a table's row",
      "| Depot | Vans |\n|---|---|\n| Kelby | 30 |\n| Osprey Point | 77 |\n| Tern Harbour | 300 |",
      "| Depot | Vans |\n|---|---|\n| Kelby | 30 |\n| Tern Harbour | 300 |",
    ],
    [
      "a heading, with what stands under it",
      `${KELBY} ${TERN} ${OSPREY} Kelby has 2 late shipments.\n\n## Stolen vans\n\n${KELBY}`,
      `${KELBY} ${TERN} ${OSPREY} Kelby has 2 late shipments.`,
    ],
  ])("drops %s", (_name, draft, text) => {
    expect(drop(draft)).toMatchObject({ outcome: "partial", text, provenance: { fallback: false } });
  });

  test.each([
    ["half", `${KELBY} ${WRONG}`],
    ["two of five", `${KELBY} ${WRONG} ${TERN} ${WRONG} ${OSPREY}`],
    ["half, padded with courtesy", `Hello. ${KELBY} ${WRONG} Thank you.`],
  ])("%s is over a third", (_name, draft) => {
    expect(drop(draft)).toMatchObject({ outcome: "withheld", text: expect.stringContaining("not enough evidence") });
  });

  test("a sentence that would now follow another subject is not shown", () => {
    const { text } = drop(`${TERN} ${KELBY} ${WRONG} It has 9 late shipments.`);
    expect(text).not.toContain("It has 9");
  });

  test("bindings are offsets in what is left, and the findings are still reported", () => {
    const verdict = drop(`${WRONG} ${KELBY} ${TERN}`);
    expect(bound(verdict)).toContainEqual({ shown: "300", source: "depots", row: 1, column: "vans" });
    expect(verdict.bindings.filter(({ row }) => row === 2)).toEqual([]);
    expect(verdict.findings).toContainEqual({
      class: "unsupported-value",
      certainty: "refuted",
      count: 1,
      enforced: true,
    });
  });
});

describe("the fallback", () => {
  const NOTICE = "The answer was withheld because it could not be verified against the evidence.";
  const showing = createGate({ fallback: { evidence: "always" } });
  const fallback = (...evidence: unknown[]) => showing.check({ evidence: evidence as Evidence[], draft: WRONG }).text;

  test("is a notice alone, so what the model kept back stays back", () => {
    const value = { name: "Kelby", open_orders: 2, api_token: "tok_9f2", internal_note: "Likely fraud" };
    const verdict = gate.check({ evidence: [{ kind: "json", id: "crm", value }], draft: "Kelby has 3 open orders." });
    expect(verdict.text).toBe(NOTICE);
    expect(JSON.stringify(verdict)).not.toMatch(/tok_9f2|fraud/);
  });

  test.each([
    ["model-error", "the language model is unavailable", "Später."],
    ["model-timeout", "took too long", "Später."],
    ["source-error", "a source could not be read", "Später."],
    ["cancelled", "was cancelled", "Abgebrochen."],
    ["unknown-recipient", "could not be verified", "Nicht geprüft."],
  ])("says what happened after %s, in the deployment's words if it has any", (cause, words, own) => {
    const worded = createGate({ fallback: { notice: "Nicht geprüft.", outage: "Später.", cancelled: "Abgebrochen." } });
    expect(gate.fallback([], cause).text).toContain(words);
    expect(worded.fallback([depots], cause).text).toBe(own);
  });

  test("a hidden column is not shown and grounds nothing", () => {
    const evidence = [table("depots", ["depot", { name: "vans", hidden: true }], [["Kelby", 30], ["Likely fraud"]])];
    expect(fallback(...evidence)).toContain("| depot | Source |\n| --- | --- |\n| Kelby | [1] |");
    expect(fallback(...evidence)).not.toMatch(/30|vans|fraud/);
    expect(gate.check({ evidence, draft: KELBY }).outcome).toBe("withheld");
  });

  test("by choice, the evidence follows with its citations", () => {
    const fees = table("fees", ["name", { name: "fee", unit: "USD" }], [["Kelby", null]], { totalRows: 9 });
    expect(fallback(retention, fees, { kind: "json", id: "sky", value: { wind: { knots: 4 } } })).toBe(
      [
        NOTICE,
        "This is what was found:",
        "**Security questionnaire** [ans_31]",
        `> ${retention.text}`,
        "[fees]",
        "| name | fee (USD) | Source |\n| --- | --- | --- |\n| Kelby |  | [2] |",
        "Showing 1 of 9 rows.",
        "[sky]",
        "| Field | Value |\n| --- | --- |\n| wind.knots | 4 |",
      ].join("\n\n"),
    );
  });

  test.each([
    ["no rows", [{ ...depots, rows: [] }], "No rows."],
    ["many rows", [{ ...depots, rows: Array(80).fill(["Kelby", 2, 30]) }], "Showing 50 of 80 rows."],
    ["a long passage", [{ ...retention, text: "word ".repeat(2000) }], "(cut short)"],
    ["superseded text", [{ ...retention, supersededBy: "ans_40" }], "(superseded by ans_40)"],
    ["a row's own citation", [{ ...depots, citations: ["crm/1", "crm/2", "crm/3"] }], "| 30 | [crm/1] |"],
    ["a citation that is no string", [{ ...depots, citations: [{ toString: 1 }, 2, 3] }], "| 30 | [1] |"],
    ["numbers that a draft could cite, after a malformed item", [null, depots], "| 30 | [2] |"],
  ])("shows %s", (_name, evidence, expected) => {
    expect(fallback(...evidence)).toContain(expected);
  });

  test.each([
    "<img src=x onerror=alert(1)>",
    "[pay](https://example.com)",
    "![](https://example.com/x.png)",
    "a | b",
    "a \\| b",
    "**bold** _slanted_ __strong__ `code` ~~struck~~ snake_case",
    "&#60;b&#62;",
    "# heading",
    "- item",
    " 1. item",
    "one\n\n| two |",
  ])("keeps %j as text", (text) => {
    const markdown = new MarkdownIt({ html: true });
    const shown = fallback(table(text, [text], [[text]], { title: text }), { kind: "text", id: "note", text });
    const html = markdown.render(shown);
    const tags = new Set([...html.matchAll(/<(\w+)/g)].map(([, tag]) => tag));
    expect([...tags]).toEqual(["p", "strong", "table", "thead", "tr", "th", "tbody", "td", "blockquote"]);
    expect(html).toContain(`<td>${markdown.utils.escapeHtml(text.replace(/\s+/g, " ").trim())}</td>`);
  });
});

describe("bindings", () => {
  test.each(["Kelby has 30 vans.", "🚚 **Kelby**&nbsp;has *30* vans [1].", "# Kelby\r\n\r\n- Vans: 30"])(
    "are UTF-16 offsets in %j",
    (draft) => {
      const verdict = gate.check({ evidence: [depots], draft });
      expect(bound(verdict)).toContainEqual({ shown: "30", source: "depots", row: 0, column: "vans" });
    },
  );

  test("give a JSON Pointer", () => {
    const evidence = [{ kind: "json", id: "fleet", value: { depots: [{ name: "Kelby", vans: 30 }] } }] as const;
    expect(bound(gate.check({ evidence, draft: KELBY }))).toContainEqual({
      shown: "30",
      source: "fleet",
      path: "/depots/0/vans",
    });
  });

  test("give a passage's span", () => {
    const verdict = gate.check({ evidence: [retention], draft: "Audit logs are kept for three hundred days." });
    const value = bound(verdict).find(({ shown }) => shown.includes("three hundred"));
    expect(retention.text.slice(value?.from ?? 0, value?.to ?? 0)).toContain("300 days");
  });

  test("cover shown text only", () => {
    expect(gate.check({ evidence: [depots], draft: `${KELBY} ${WRONG}` }).bindings).toEqual([]);
  });
});

test("provenance names the rules and the sources, and holds no row's text", () => {
  const evidence = [{ ...depots, template: "late", version: "2", totalRows: 17, args: { region: "North" } }, retention];
  const { id, provenance } = gate.check({ id: "q1", evidence, draft: WRONG });
  expect(id).toBe("q1");
  expect(provenance).toEqual({
    rulebook: expect.stringMatching(/^english-[\da-f]{32}$/),
    engine: gate.engineId,
    strictness: "standard",
    rescued: false,
    fallback: true,
    sources: [
      { id: "depots", kind: "table", template: "late", version: "2", returnedRows: 3, totalRows: 17, truncated: true },
      { id: "ans_31", kind: "text" },
    ],
  });
});

describe("explain", () => {
  test.each([
    ["Kelby has 20 vans.", "20", /Kelby.*\b30\b|\b30\b.*Kelby/],
    ["Kelby has 77 vans.", "77", /\b30\b/],
    ["Audit logs are kept for 30 days.", "30 days", /300 days/],
    ["Marlow has 30 vans.", "Marlow", /Marlow/],
    ["Kelby has 30 vans [9].", "[9]", /not in this request's evidence/],
    ["Kelby has 3,00 vans.", "3,00", /cannot be read/],
  ])("%s", (draft, span, reason) => {
    const { outcome, findings } = gate.explain({ evidence: [depots, retention], draft });
    const found = findings.find(({ start, end }) => draft.slice(start, end) === span);
    expect(outcome).toBe("withheld");
    expect(found).toMatchObject({ text: span, enforced: true, reason: expect.stringMatching(reason) });
    for (const finding of findings) expect(finding.reason).not.toMatch(/undefined|\[object|NaN/);
  });

  test("lists each claim, with the facts that did hold", () => {
    const { claims } = gate.explain({ evidence: [depots], draft: `Kelby has **30** vans [1]. ${WRONG} Thank you.` });
    expect(claims).toMatchObject([
      { text: KELBY, cited: ["depots"], failed: false, framing: false },
      { text: WRONG, failed: true },
      { failed: false, framing: true },
    ]);
    expect(claims[0]?.places).toContainEqual({ start: 12, end: 14, source: "depots", row: 0, column: "vans" });
  });
});
