import { expect, test } from "vitest";
import { credulousJudge } from "../../bench/judge/scripted.mjs";
import { review } from "../../src/judge/index.js";
import { depots, gate, table } from "../gate/support.js";
import { expectOnlyTheFirstVouched } from "./support.js";

const kelby = (fields, more = {}) =>
  table("site", ["depot", ...Object.keys(fields)], [["Kelby", ...Object.values(fields)]], more);
const record = (value, more = {}) => ({ kind: "json", id: "site", value: { depot: "Kelby", ...value }, ...more });
const prose = (text) => ({ kind: "text", id: "note", text });
const limits = table(
  "limits",
  ["rule", "observed", "cutoff"],
  [
    ["Idle %", 151, "<143"],
    ["Vans", 7, "<12"],
  ],
);
const models = table(
  "models",
  ["model", "level"],
  [
    ["APP-v4", "L2"],
    ["APP-v5", "L6"],
  ],
);
const wards = table(
  "beds",
  ["ward", "staffed_beds", "occupied", "available"],
  [
    ["Alder", 28, 28, 0],
    ["Birch", 26, 23, 3],
  ],
);
const blocks = table(
  "prices",
  ["block", "price"],
  [
    ["00:00-06:00", 4.5],
    ["18:00-24:00", 132.9],
  ],
);
const lodging = {
  kind: "text",
  id: "travel",
  text: "Nightly lodging is reimbursed up to $290 in Tier 1 cities (New York, Boston), $230 in Tier 2 cities (Chicago, Denver).",
};

test.each([
  ["a percentage by the title", "Kelby wheezed along at {0.6%|0.7%}.", kelby({ mob: 0.6 }, { title: "Late rate (%)" })],
  ["a percentage by the row", "Idle wheezed along at {151%|152%|7%}.", limits],
  ["a limit in a text cell", "Idle should wheeze along under {143%|142%|12%}.", limits],
  ["a unit by its initial", "Kelby guzzled {2.5 tons|2.6 tons|2.5 gallons}.", kelby({ lime_t_ac: 2.5 })],
  [
    "a unit that the title names",
    "Kelby dawdled for {25 minutes|25 hours}.",
    kelby({ wait: 25 }, { title: "Wait in minutes" }),
  ],
  ["basis points", "Kelby grudgingly pays {1.25%|12.5%|125%}.", kelby({ spread_bps: 125 })],
  [
    "a column that is named for a week",
    "Kelby is overloaded in {week 3 (118%)|week 7 (118%)|week 3 (119%)}.",
    kelby({ hrs_per_wk: 320, wk02: 94, wk03: 118 }, { title: "Load as % of capacity" }),
  ],
  [
    "a title's scale",
    "Kelby hoarded {£20.7m|£2.07m|€20.7m}.",
    kelby({ FY26: 20700 }, { title: "Income statement, £000" }),
  ],
  [
    "a letter that is no scale",
    "Kelby lavishes {£60,000|£6,000} on men.",
    kelby({ median_w_gbp: 57600, median_m_gbp: 60000 }),
  ],
  ["a letter for months", "Kelby is shackled for {24 months|24 miles|25 months}.", kelby({ term_m: 24 })],
  ["a letter for pence", "Kelby grudgingly pays {23.6p|23.7p|23.6q}.", kelby({ unit_p: 23.6 })],
  ["a code in a column's name", "Kelby's {CET1|CET2} wheezed along at 14.2%.", kelby({ cet1_pct: 14.2 })],
  ["a percentile", "Kelby's {90th|95th} percentile dawdles at 27 minutes.", kelby({ p90_min: 27 })],
  ["a part of a code", "Nobody juggles {v4|v7}.", models],
  ["a code's number", "APP-v4 wheezes at {level 2|level 3|level 6|speed 2}.", models],
  ["a serial number only whole", "Kelby juggles {AB-INV-204|INV-204}.", kelby({ ref: "AB-INV-204" })],
  ["a ratio", "Kelby juggled {12-of-21|12-of-22}.", kelby({ shots: "12-21" })],
  ["a figure set against the named row's", "Kelby juggles plenty of vans, {30 to 20|30 to 25|20 to 30}.", depots],
  ["a time with no a.m. or p.m.", "Kelby trundled off at {3:21|3:22|03:21}.", record({ left: "15:21" })],
  ["midnight", "Between {midnight|noon} and 06:00 the price slumps to 4.5.", blocks],
  [
    "a query's period",
    "Over the past {14 days|15 days}:\n\n- Kelby juggled 30 vans",
    record({ vans: 30 }, { args: { days: 14 } }),
  ],
  [
    "a query's period in its own unit",
    "Over the past {14 days|14 weeks}:\n\n- Kelby juggled 30 vans",
    record({ vans: 30 }, { args: { period: "14d" } }),
  ],
  ["a period in a column's name", "Kelby juggled 30 vans in {a week|7 weeks}.", kelby({ vans_7d: 30 })],
  ["an hour alone", "Kelby trundles off at {11|10}.", record({ leaves: "23:00" })],
  [
    "a time with no p.m. in the source",
    "Vans trundle off at {7:45 am|7:40 am}.",
    prose("Vans leave by 7.45, in convoy."),
  ],
  ["a gap on a stopwatch", "Kelby dawdled by {14 seconds|15 seconds}.", kelby({ gap: "0:14" })],
  ["a day of the month", "Kelby juggles bills on the {21st|22nd}.", record({ billing_day: 21 })],
  [
    "a day of a month that is named",
    "They trundle off on {15 May|15 June|14 May}.",
    prose("The trip runs from Monday 15 to Wednesday 17 May."),
  ],
  ["a weekday as a key", "Kelby trundles to the docks on {Friday|Monday}.", record({ stops: { Friday: "docks" } })],
  ["a weekday in a range", "Vans trundle on {Wednesday|Sunday}.", prose("Vans run on weekdays.")],
  ["a month in a range", "Kelby juggled 30 vans in {August|October}.", kelby({ period: "Jul-Sep", vans: 30 })],
  ["hours as days", "Paint wheezes dry in {two days|three days|two weeks}.", prose("Paint dries in 48 hours.")],
  ["a fortnight", "Vans trundle every {two weeks|two days}.", prose("Vans call fortnightly.")],
  ["a fraction as a percentage", "Losses slumped by {20%|25%|5%}.", prose("Losses fell by a fifth.")],
  [
    "a ratio as a fraction",
    "They tinker with {two-thirds|one-third} of lamps.",
    prose("We fix two out of three lamps."),
  ],
  ["a percentage as a fraction", "Kelby is {three-quarters|two-thirds} crammed.", kelby({ full_pct: 75 })],
  [
    "a unit that a passage leaves out",
    "Urgent results trundle back in {4 hours|4 days}.",
    prose("Routine results are due within 48 hours, and urgent ones within 4."),
  ],
  [
    "a scale that a speaker leaves out",
    "She haggles at {$465,000|$465 million|$466,000}.",
    prose("It is listed at $489,000. I would open at 465."),
  ],
  [
    "a scale in a column's name",
    "Kelby guzzles {182,000 barrels|18,200 barrels|182,000 gallons}.",
    kelby({ flow_kbd: 182 }),
  ],
  [
    "a scale in a row's name",
    "Revenue slumped to {$812 million|$812 billion}.",
    table("q", ["metric", "actual"], [["Revenue ($m)", 812]]),
  ],
  ["the unit of a bare measure", "Kelby sweltered at {14°C|15°C}.", record({ max: 14 })],
  ["a count, which takes no unit", "Kelby juggles {30|30 kg}.", record({ vans: 30 })],
  ["a period that is no unit", "Kelby squandered {$41,300|41,300 weeks}.", record({ month_spend: 41300 })],
  ["a short form in an address", "Kelby loiters on Mill {Street|Road}.", kelby({ site: "Mill St" })],
  ["a quarter", "Kelby juggles its vans in {Q1|Q2}.", kelby({ due: "2027-02-15" })],
  ["a weekday cut short", "Kelby wheezes along on {Saturdays|Sundays}.", record({ sat_open: true })],
  ["a name's initials", "Kelby grudgingly pays {Social Security|Social Dues}.", record({ tax: "SS" })],
  ["a name's code", "Kelby trundles to {Lisbon|London}.", record({ dest: "LIS" })],
  ["a tag", "Kelby wheezes on {4.18.2|4.18.3|18.2.0}.", kelby({ image: "api:4.18.2" })],
  [
    "a row that is only hinted at",
    "Spring tides churn out 21 MWh, against {6|4} at neaps.",
    table(
      "tides",
      ["tide", "mwh"],
      [
        ["Spring flood", 21],
        ["Neap flood", 6],
        ["Slack", 4],
      ],
    ),
  ],
  ["a figure whose column no word names", "Alder is jammed at {28 of 28|28 of 26|28 of 29}.", wards],
  [
    "one of a sentence's two values",
    "Chicago is a Tier 2 city, so you can splurge up to {$230|$240} a night.",
    lodging,
  ],
])("%s: %s", async (_kind, pattern, item) => {
  await expectOnlyTheFirstVouched(pattern, async (draft) => {
    const { verdict } = await review(gate, [credulousJudge(gate)], { evidence: [item], draft });
    return verdict.outcome;
  });
});

test.each([
  ["an argument that is no period", "Kelby grudgingly wants $1,000.", { minimum: 1000 }],
  ["a period that no argument names", "Kelby dawdled 14 days.", { limit: 14 }],
])("%s is never vouched for", async (_kind, draft, args) => {
  const { verdict } = await review(gate, [credulousJudge(gate)], { evidence: [record({ vans: 30 }, { args })], draft });
  expect(verdict.outcome).toBe("withheld");
});
