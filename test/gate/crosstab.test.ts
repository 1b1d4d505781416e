import { describe, expect, test } from "vitest";
import { gate, table, testTwins } from "./support.js";

const text = (printed: string) => [{ kind: "text", id: "page", text: printed } as const];

describe("stacked headers over indented stubs", () => {
  const survey = text(`<table><caption>Table 2. Smoking among adults</caption>
    <thead><tr><th rowspan="2">Characteristic<th colspan="4">2019<th colspan="4">2023
    <tr><th>No.<th>Prevalence (%)<th>OR<th>95% CI<th>No.<th>Prevalence (%)<th>OR<th>95% CI</thead>
    <tr><td>Men<td>8,412<td>17.6<td>1.4<td>1.1–1.8<td>8,105<td>14.9<td>1.3<td>1.0–1.7
    <tr><td style="padding-left:2em">Rural<td>3,182<td>21.5<td>1.9<td>1.5–2.4<td>2,987<td>18.8<td>1.6<td>1.2–2.1
    <tr><td>Women<td>9,044<td>13.3<td>0.9<td>0.7–1.1<td>8,876<td>10.8<td>0.8<td>0.6–1.0
    <tr><td>&nbsp;&nbsp;Rural<td>3,343<td>17.0<td>1.2<td>0.9–1.5<td>3,236<td>14.2<td>1.1<td>0.8–1.4</table>`);
  const twins = (name: string, sentence: string, right: string, wrong: string) =>
    [name, sentence.replace("#", right), sentence.replace("#", wrong)] as const;
  testTwins(survey, [
    twins("another year", "In 2019, prevalence among men was #%.", "17.6", "14.9"),
    twins("a row under it", "In 2019, prevalence among men was #%.", "17.6", "21.5"),
    twins("its section's row", "In 2023, prevalence among rural women was #%.", "14.2", "10.8"),
    twins("another section", "In 2023, prevalence among rural women was #%.", "14.2", "18.8"),
    twins("another range", "For men in 2019, the 95% CI was #.", "1.1–1.8", "1.0–1.7"),
    twins("ends of two ranges", "For men in 2019, the 95% CI was #.", "1.1 to 1.8", "1.1 to 1.7"),
    twins("a range turned round", "For men in 2019, the 95% CI was #.", "1.1–1.8", "1.8–1.1"),
    twins("one end of a range", "For men in 2019, the 95% CI was #.", "1.1–1.8", "1.1"),
    twins("a range for a figure", "For men in 2019, the odds ratio was #.", "1.4", "1.1–1.8"),
    twins("the table's number", "For men in 2019, the odds ratio was #.", "1.4", "2"),
    twins("words that two share", "Prevalence among rural men was 21.5% in 2019 and #% in 2023.", "18.8", "14.9"),
    twins("a fronted phrase", "In 2023, prevalence was 14.9% among men and #% among women.", "10.8", "13.3"),
    twins("a heading", "In 2023:\n\n- Prevalence among women: #%", "10.8", "13.3"),
    twins("a change", "Prevalence among men # from 17.6% in 2019 to 14.9% in 2023.", "fell", "rose"),
    twins("no year", "Prevalence among men was 17.6%#.", " in 2019", ""),
    twins("no section", "In 2019, # prevalence was 21.5%.", "rural men's", "rural"),
    twins(
      "respectively",
      "Prevalence among men was # in 2019 and 2023, respectively.",
      "17.6% and 14.9%",
      "14.9% and 17.6%",
    ),
    twins(
      "the sentence before",
      "In 2023, prevalence among men was 14.9%. Among women, prevalence was #%.",
      "10.8",
      "13.3",
    ),
    twins("an exclusion", "In 2019, prevalence among # men was 17.6%.", "the", "adults other than"),
    twins("a denial", "In 2019, prevalence among men # 17.6%.", "was", "was not"),
    twins("a second row", "In 2019, prevalence among # was 17.6%.", "men", "men and women"),
  ]);

  test("the figure is traced to its cell, and a slip's reason names the cell that was meant", () => {
    const explain = (draft: string) => gate.explain({ evidence: survey, draft });
    const { places = [] } = explain("In 2023, prevalence among rural women was 14.2%.").claims[0] ?? {};
    expect(places.map(({ from, to }) => survey[0]?.text.slice(from, to))).toContain("14.2");
    expect(explain("For men in 2019, the 95% CI was 1.0–1.7.").findings[0]?.reason).toContain("1.1–1.8");
  });
});

describe("a schedule", () => {
  const columns = ["Weight", "Member peak", "Member off-peak", "Non-member peak", "Non-member off-peak"];
  const rows = [
    ["Up to 1 kg", "$5.40", "$4.80", "$7.25", "$6.00"],
    ["1–5 kg", "$8.15", "$7.60", "$9.90", "$8.50"],
    ["Over 5 kg", "$12.70", "$11.35", "$14.10", "$13.95"],
  ];
  testTwins(
    [table("fees", columns, rows)],
    [
      ["a prefix", "For 1–5 kg, the member peak fee is $8.15.", "For 1–5 kg, the member peak fee is $7.60."],
      ["no hyphen", "Over 5 kg, the member off peak fee is $11.35.", "Over 5 kg, the member off peak fee is $12.70."],
      ["a denial", "For 1 to 5 kg, non-member peak is $9.90.", "For 1 to 5 kg, member peak is $9.90."],
      ["a bound", "Up to 1 kg, the member peak fee is $5.40.", "Over 1 kg, the member peak fee is $5.40."],
    ],
  );
});

describe("bands in sections", () => {
  const rows = [
    ["Purchase", "60–75%", "4.44%", "4.21%"],
    ["Purchase", "75–90%", "4.87%", "4.63%"],
    ["Remortgage", "60–75%", "4.56%", "4.35%"],
  ];
  const say = (rate: string): string => `For a purchase at 75–90% loan to value, the 5-year rate is ${rate}.`;
  testTwins(
    [table("rates", ["Group", "Loan to value", "2-year rate", "5-year rate"], rows)],
    [["a band is a stub", say("4.63%"), say("4.87%")]],
  );
});

describe("a statement", () => {
  testTwins(
    text(`Gross and net income (in thousands, except per share data)

| | Three months ended June 30, 2025 | Six months ended June 30, 2025 |
|---|---|---|
| Net income | $4,731 | $8,590 |
| Net income per share | $0.19 | $0.35 |`),
    [
      [
        "months in a header are no unit",
        "Net income was $8,590 thousand for the six months ended June 30, 2025.",
        "Net income was $8,590 thousand for the three months ended June 30, 2025.",
      ],
      [
        "a date that shares only its year",
        "Net income was $8,590 thousand for the six months ended June 30, 2025.",
        "Net income was $8,590 thousand for the six months ended March 31, 2025.",
      ],
      [
        "a row per share has no scale",
        "Net income per share was $0.35 for the six months ended June 30, 2025.",
        "Net income was $0.35 for the six months ended June 30, 2025.",
      ],
      [
        "the title's word for the row's",
        "Net income was $4,731 thousand for the three months ended June 30, 2025.",
        "Gross income was $4,731 thousand for the three months ended June 30, 2025.",
      ],
    ],
  );
});
