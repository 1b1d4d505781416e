import { describe } from "vitest";
import { table, testTwins } from "./support.js";

const json = (value: unknown) => [{ kind: "json", id: "result", value } as const];

describe("a draft that copies all but one word", () => {
  const grants = table(
    "grants",
    ["charity", "pledged_usd", "last_report_date", "finding", "renewable", "volunteers"],
    [
      ["Arden Trust", 5200, "2026-03-04", "possible breach", true, 7],
      ["Birk Fund", 1900, "2026-01-19", "none noted", false, 12],
    ],
  );
  const twins = (name: string, right: string, wrong: string) => {
    const draft =
      "Arden Trust has 5,200 USD pledged and a last report date of 2026-03-04 [1]. " +
      "Arden Trust has a finding of possible breach and 7 volunteers [1]. Arden Trust is renewable [1].";
    return [name, draft, draft.replace(right, wrong)] as const;
  };
  testTwins(
    [grants],
    [
      twins("a column's word exchanged", "last report", "first report"),
      twins("a column's word dropped", "last report", "report"),
      twins("a cell's word dropped", "possible breach", "breach"),
      twins("another form of a flag", "renewable", "renewed"),
      twins("a bound added", "7 volunteers", "at most 7 volunteers"),
      twins("a strict bound on its own value", "7 volunteers", "over 7 volunteers"),
      twins("a modal added", "is renewable", "may be renewable"),
    ],
  );
});

describe("a value and its rivals", () => {
  testTwins(json({ payout: 410, gross: 455, handling_fee: 45 }), [
    [
      "one cell said twice",
      "You get $410: the gross is $455, and the handling fee is $45.",
      "You get $455: the gross is $455, and the handling fee is $45.",
    ],
  ]);
  testTwins(json({ dental: { limit_usd: 900, left_usd: 260 }, vision: { limit_usd: 300, left_usd: 140 } }), [
    [
      "one key under two others",
      "Dental has a limit of 900 USD and 260 USD left.",
      "Dental has a limit of 900 USD and 140 USD left.",
    ],
  ]);
  testTwins(
    [{ ...table("doses", ["drug", "dose_mg"], [["Orvalin", 40]]), title: "Table 2" }],
    [["a title's number", "Orvalin has a dose of 40 mg.", "Orvalin has a dose of 2 mg."]],
  );
  testTwins(json({ probe: "P-31", min_temp_c: -2.5 }), [
    ["a level's sign", "P-31's minimum temp dropped to -2.5°C.", "P-31's minimum temp dropped to 2.5°C."],
  ]);
});

describe("words that say a cell in other terms", () => {
  const options = table(
    "options",
    ["delivery", "fee_usd", "slots_available"],
    [
      ["Standard", 0, 14],
      ["Express", 9, 0],
    ],
  );
  testTwins(
    [options],
    [
      ["no cost", "Standard delivery has 14 slots and is free.", "Express delivery is free."],
      ["no room", "Express has a fee of $9 and is full.", "Standard has a fee of $0 and is full."],
    ],
  );
  testTwins(json({ link: "Export", expires_in_days: 7, wait_minutes: 30 }), [
    ["a week", "The link expires in a week.", "The link expires in a month."],
    ["half an hour", "The wait is half an hour.", "The wait is an hour."],
  ]);
  testTwins(json({ county: "Tamar", alert: "Flood Warning", ends: "2026-05-02" }), [
    ["a word in a cell's place", "A flood warning for Tamar ends on May 2.", "A flood watch for Tamar ends on May 2."],
  ]);
  const lifts = table(
    "lifts",
    ["lift", "status"],
    [
      ["East", "out of service"],
      ["West", "in service"],
    ],
  );
  testTwins(
    [lifts],
    [["cells that differ in small words", "East has a status of out of service.", "East has a status of in service."]],
  );
});

describe("a record's other cell", () => {
  testTwins(json({ hire: "Mina Ors", start: "2026-07-13", mentor: "Carl Lyle", manager: "Jo Petrie" }), [
    [
      "a role after as",
      "She starts July 13, with Carl Lyle as her mentor.",
      "She starts July 13, with Jo Petrie as her mentor.",
    ],
  ]);
  testTwins(json({ account: "Kelby", balance: 83, prior_balance: 79 }), [
    ["a move turned round", "Kelby's balance rose from 79 to 83.", "Kelby's balance fell from 83 to 79."],
  ]);
  testTwins(json({ requested_by: "Dr. Halden", facility: { name: "Norgate Imaging", in_network: true } }), [
    ["a name from two columns", "Norgate Imaging is in network.", "Halden Imaging is in network.", "stitched-name"],
  ]);
  testTwins(json({ signer: "Clara Ince", status: "viewed" }), [
    ["a party who has not acted", "Clara Ince has viewed it.", "Clara Ince has signed it."],
  ]);
  testTwins(json({ patient: "Tom Reyes", max_daily_dose_mg: 40 }), [
    ["a maximum", "Tom Reyes's maximum daily dose is 40 mg.", "Tom Reyes's daily dose is 40 mg."],
  ]);
  const plans = table(
    "plans",
    ["plan", "attempt", "auto_renew"],
    [
      ["Plus", 3, false],
      ["Premier", 1, true],
    ],
  );
  testTwins(
    [plans],
    [
      ["a name that is a small word", "Plus has an attempt of 3.", "Plus has an attempt of 1."],
      ["a false flag under a modal", "Premier will renew automatically.", "Plus will renew automatically."],
      ["an ordinal that a column gives", "Premier is on its first attempt.", "Premier is on its second attempt."],
    ],
  );
});

describe("a plain key beside a longer one", () => {
  testTwins(
    json({ type: "MORTGAGE", last4: "4410", rate: { type: "FIXED" }, autopay: { linked_account_last4: "9027" } }),
    [
      [
        "its own digits",
        "Your mortgage ending in 4410 has a fixed rate.",
        "Your mortgage ending in 9027 has a fixed rate.",
      ],
    ],
  );
});
