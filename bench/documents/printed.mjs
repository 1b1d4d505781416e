// Made-up tables as they are printed, with sentences about them, all model-written and model-labelled.
// In a sentence, the first choice in braces is true, and each other choice makes a false twin.

/** Rows are lines, cells are parted by "|", "<" and "^" merge a cell with the one before or above, and ">" indents. */
function html(caption, headerRows, text, note = "") {
  const grid = text
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
  const run = (cells, mark) => [...cells, ""].findIndex((cell) => cell !== mark) + 1;
  const rows = grid.map((row, down) => {
    const cells = row.map((cell, across) => {
      if (cell === "<" || cell === "^") return "";
      const below = grid.slice(down + 1).map((other) => other[across]);
      const [wide, tall] = [run(row.slice(across + 1), "<"), run(below, "^")];
      const indent = /^>*(?=\p{L})/u.exec(cell)?.[0].length ?? 0;
      const tag = down < headerRows ? "th" : "td";
      const spans = `${wide > 1 ? ` colspan="${wide}"` : ""}${tall > 1 ? ` rowspan="${tall}"` : ""}`;
      const style = indent ? ` style="padding-left:${indent * 20}px"` : "";
      return `<${tag}${spans}${style}>${cell.slice(indent).replaceAll("<", "&lt;")}</${tag}>`;
    });
    return `<tr>${cells.join("")}</tr>`;
  });
  const [head, body] = [rows.slice(0, headerRows).join("\n"), rows.slice(headerRows).join("\n")];
  const table = `<table><caption>${caption}</caption>\n<thead>${head}</thead>\n<tbody>${body}</tbody></table>`;
  return { ending: "html", text: note ? `${table}\n<p>${note}</p>` : table };
}

function markdown(caption, text, note = "") {
  const [head, ...body] = text
    .trim()
    .split("\n")
    .map((line) => `| ${line.trim()} |`);
  const rule = head.replace(/[^|]+/g, " --- ");
  return { ending: "md", text: [caption, [head, rule, ...body].join("\n"), note].join("\n\n").trim() };
}

/** The first, third, fifth… are for tuning, and the others are held out. */
export const PRINTED = [
  {
    ...html(
      "Consolidated statements of operations (in thousands, except per share data)",
      2,
      `| Three months ended June 30 | < | Six months ended June 30 | <
       | 2025 | 2024 | 2025 | 2024
       Revenue: | | | |
       >Product | $41,208 | $37,950 | $80,114 | $72,603
       >Services | 12,377 | 9,841 | 23,960 | 19,215
       >>Total revenue | 53,585 | 47,791 | 104,074 | 91,818
       Cost of revenue: | | | |
       >Product | 22,016 | 20,733 | 43,190 | 40,128
       >Services | 5,902 | 4,875 | 11,444 | 9,561
       >>Total cost of revenue | 27,918 | 25,608 | 54,634 | 49,689
       Gross profit | 25,667 | 22,183 | 49,440 | 42,129
       Operating income | 6,214 | 4,087 | 11,302 | 7,466
       Net income | $4,731 | $2,958 | $8,590 | $5,374
       Diluted net income per share | $0.19 | $0.12 | $0.35 | $0.22`,
    ),
    says: `
      Product revenue for the three months ended June 30, 2025 was \${41,208|37,950|80,114|22,016|12,377|53,585} thousand.
      For the six months ended June 30, 2024, services revenue was \${19,215|23,960|9,841|9,561|72,603} thousand.
      The cost of product revenue was \${20,733|37,950|22,016|40,128|4,875} thousand in the three months ended June 30, 2024.
      Total revenue was \${104,074|91,818|53,585|54,634|80,114} thousand for the six months ended June 30, 2025.
      Gross profit for the {six|three} months ended June 30, {2024|2025} was $42,129 thousand.
      Net income was \${4,731|2,958|8,590|6,214} thousand for the three months ended June 30, 2025.
      For the three months ended June 30, operating income was \${6,214|11,302|4,731} thousand in 2025 and \${4,087|7,466|2,958} thousand in 2024.
      Diluted net income per share was \${0.35|0.22|0.19} for the six months ended June 30, 2025.
      Total cost of revenue came to \${49.689|54.634|91.818|25.608} million in the six months ended June 30, 2024.
      In the three months ended June 30, 2025, the cost of services revenue was \${5,902|12,377|4,875|22,016} thousand.`,
  },
  {
    ...html(
      "Balance sheet (in millions of euros)",
      2,
      `| Group | < | Parent company | <
       | 2025 | 2024 | 2025 | 2024
       Current assets | | | |
       >Cash and cash equivalents | 812 | 655 | 204 | 171
       >Trade receivables | 1,437 | 1,290 | 96 | 88
       >Other assets | 143 | 158 | 31 | 27
       Non-current assets | | | |
       >Goodwill | 2,760 | 2,715 | 410 | 405
       >Trade receivables | 62 | 74 | 12 | 15
       >Other assets | 388 | 341 | 57 | 49
       Total assets | 5,602 | 5,233 | 810 | 755
       Current liabilities | | | |
       >Borrowings | 520 | 610 | 140 | 190
       Non-current liabilities | | | |
       >Borrowings | 1,905 | 1,770 | 330 | 295`,
    ),
    says: `
      The Group held €{812|655|204|1,437} million of cash and cash equivalents in 2025.
      The parent company's goodwill was €{405|410|2,715|15} million in 2024.
      In 2025 the Group's current trade receivables were €{1,437|62|1,290|96} million.
      Non-current trade receivables for the Group stood at €{74|1,290|62|15} million in 2024.
      The Group's total assets were €{5,602|5,233|810} million in 2025.
      The parent company had {current|non-current} borrowings of €190 million in {2024|2025}.
      Group non-current borrowings were €{1,905|520|330} million in 2025, compared with €{1,770|610|295} million in 2024.
      Other non-current assets of the parent company were €{57|31|49|388} million in 2025.
      In 2024, total assets of the {parent company|Group} were €755 million.
      Other current assets for the Group were €{158|341|143|27} million in 2024.`,
  },
  {
    ...html(
      "Table 2. Recommended dosage of Veltrazine by indication and renal function",
      2,
      `Indication | Patients | Normal renal function | < | Severe renal impairment | <
       ^ | ^ | Starting dose | Maximum dose | Starting dose | Maximum dose
       Hypertension | Adults | 20 mg | 80 mg | 10 mg | 40 mg
       ^ | Children | 5 mg | 30 mg | 2.5 mg | 15 mg
       Heart failure | Adults | 12.5 mg | 50 mg | 6.25 mg | 25 mg
       ^ | Children | 4 mg | 16 mg | 2 mg | 8 mg`,
      "Doses are given once daily.",
    ),
    says: `
      For adults with hypertension and normal renal function, the starting dose is {20|80|10|5|12.5} mg.
      The maximum dose for children with heart failure and severe renal impairment is {8|2|16|25|15} mg.
      Adults with heart failure and severe renal impairment have a starting dose of {6.25|25|12.5|2|10} mg.
      With normal renal function, the maximum dose of Veltrazine for hypertension in children is {30|5|15|80|16} mg.
      In {severe renal impairment|normal renal function}, the {maximum|starting} dose for {adults|children} with {hypertension|heart failure} is 40 mg.
      For children with hypertension and severe renal impairment, the starting dose is {2.5|5|10|2} mg and the maximum dose is {15|30|40|8} mg.
      The recommended starting dose in children with heart failure and normal renal function is {4|16|2|12.5|5} mg.
      For heart failure in adults with normal renal function, the maximum dose is {50|12.5|25|16|80} mg.`,
  },
  {
    ...html(
      "Table 4. Adverse reactions in the two controlled studies",
      3,
      `Adverse reaction | Study 1 | < | < | < | Study 2 | < | < | <
       ^ | Orvastat | < | Placebo | < | Orvastat | < | Placebo | <
       ^ | All grades (%) | Severe (%) | All grades (%) | Severe (%) | All grades (%) | Severe (%) | All grades (%) | Severe (%)
       Gastrointestinal | < | < | < | < | < | < | < | <
       Nausea | 34 | 2.1 | 18 | 0.7 | 29 | 1.8 | 15 | 0.4
       Diarrhea | 27 | 3.5 | 12 | 1.1 | 31 | 4.2 | 14 | 0.9
       Nervous system | < | < | < | < | < | < | < | <
       Headache | 22 | 0.6 | 19 | 0.3 | 24 | 1.2 | 17 | 0.5
       Dizziness | 11 | 0.8 | 7 | 0.2 | 13 | 1.4 | 6 | 0.1`,
    ),
    says: `
      In Study 1, nausea of all grades was reported in {34|18|29|27|2.1}% with Orvastat.
      Severe diarrhea was {4.2|31|0.9|3.5|1.8}% with Orvastat in Study 2.
      With placebo in Study 2, the rate of headache (all grades) was {17|24|19|6|0.5}%.
      In Study {1|2}, severe {dizziness|headache} was 0.2% for {placebo|Orvastat}.
      In Study 1, diarrhea of all grades was {27|31|34}% with Orvastat and {12|14|18}% with placebo.
      For Orvastat in Study 2, all grades of dizziness came to {13|11|6|24|1.4}%.
      The rate of severe nausea on placebo was {0.4|0.7|1.8|15|0.9}% in Study 2.
      In Study 1, severe headache was {0.6|22|0.3|1.2|0.8}% in the Orvastat group.`,
  },
  {
    ...markdown(
      "## Leisure centre fees, 2026",
      `Activity | Member peak | Member off-peak | Non-member peak | Non-member off-peak
       Swimming, adult | £4.20 | £3.10 | £6.50 | £5.00
       Swimming, junior | £2.40 | £1.80 | £3.90 | £2.95
       Badminton court | £9.00 | £6.75 | £13.50 | £10.25
       Squash court | £8.25 | £5.60 | £12.00 | £8.80
       Gym, adult | £5.75 | £4.45 | £9.40 | £7.15
       Gym, junior | £3.30 | £2.60 | £5.20 | £4.05`,
    ),
    says: `
      Adult swimming costs £{4.20|3.10|6.50|2.40|5.75} for a member at peak times.
      A non-member pays £{10.25|13.50|6.75|8.80} for a badminton court off-peak.
      The off-peak member fee for a squash court is £{5.60|8.25|8.80|6.75}.
      Junior gym is £{5.20|3.30|4.05|9.40|3.90} at peak for non-members.
      For {members|non-members}, {off-peak|peak} {junior|adult} swimming is £1.80.
      A squash court at peak is £{8.25|5.60|9.00} for members and £{12.00|8.80|13.50} for non-members.
      The non-member peak fee for adult gym is £{9.40|5.75|7.15|5.20|6.50}.
      Members pay £{9.00|6.75|13.50|8.25} for a badminton court at peak.`,
  },
  {
    ...markdown(
      "## Summary of benefits",
      `Service | Silver in-network | Silver out-of-network | Gold in-network | Gold out-of-network
       Individual deductible | $2,500 | $5,000 | $1,000 | $3,000
       Family deductible | $5,500 | $11,000 | $2,200 | $6,000
       Primary care visit | $35 | $70 | $20 | $55
       Specialist visit | $65 | $130 | $40 | $95
       Urgent care visit | $80 | $160 | $50 | $110
       Generic drugs | $15 | $30 | $10 | $25
       Preferred brand drugs | $60 | $120 | $45 | $90
       Non-preferred brand drugs | $100 | $200 | $75 | $150`,
    ),
    says: `
      The in-network individual deductible on Silver is \${2,500|5,000|1,000|5,500}.
      On the Gold plan, an out-of-network specialist visit costs \${95|40|130|55|110}.
      With Silver, a primary care visit is \${35|20|65|80} in-network and \${70|55|130|160} out-of-network.
      Preferred brand drugs cost \${45|75|90|60|10} in-network under Gold.
      Under Silver, non-preferred brand drugs are \${200|120|100|150} out-of-network.
      The {Gold|Silver} {family|individual} deductible is $6,000 {out-of-network|in-network}.
      An in-network urgent care visit is \${50|80|110|20|40} on Gold.
      For generic drugs, the Silver out-of-network cost is \${30|15|25|120}.`,
  },
  {
    ...html(
      "Table 3. Prevalence of current smoking among adults, by sex and age group, 2019 and 2023",
      2,
      `Characteristic | 2019 | < | < | 2023 | < | <
       ^ | No. surveyed | Prevalence (%) | 95% CI | No. surveyed | Prevalence (%) | 95% CI
       Men | 8,412 | 17.6 | 16.8–18.4 | 8,105 | 14.9 | 14.1–15.7
       >Urban | 5,230 | 15.2 | 14.2–16.2 | 5,118 | 12.7 | 11.8–13.6
       >Rural | 3,182 | 21.5 | 20.1–22.9 | 2,987 | 18.8 | 17.4–20.2
       Women | 9,044 | 13.3 | 12.6–14.0 | 8,876 | 10.8 | 10.2–11.4
       >Urban | 5,701 | 11.1 | 10.3–11.9 | 5,640 | 8.9 | 8.2–9.6
       >Rural | 3,343 | 17.0 | 15.7–18.3 | 3,236 | 14.2 | 13.0–15.4
       Total | 17,456 | 15.4 | 14.9–15.9 | 16,981 | 12.8 | 12.3–13.3`,
      "CI = confidence interval.",
    ),
    says: `
      In 2019, the prevalence of smoking among men was {17.6|15.2|21.5|13.3|14.9|15.4}%.
      Among rural women, smoking prevalence was {14.2|17.0|18.8|8.9|10.8}% in 2023.
      For urban men in 2023, the 95% CI was {11.8–13.6|14.2–16.2|14.1–15.7|8.2–9.6|17.4–20.2}.
      In 2023, {8,876|9,044|8,105|5,640|16,981} women were surveyed.
      The total prevalence was {15.4|17.6|13.3}% in 2019 and {12.8|14.9|10.8}% in 2023.
      Prevalence among {rural|urban} {men|women} was 21.5% in {2019|2023}.
      In 2019, prevalence among urban women was {11.1|13.3|15.2|8.9}% (95% CI {10.3–11.9|12.6–14.0|8.2–9.6|14.2–16.2}).
      The number of rural men surveyed in 2019 was {3,182|2,987|3,343|5,230|8,412}.
      The 95% confidence interval for women in 2023 was {10.2 to 11.4|12.6 to 14.0|8.2 to 9.6|14.1 to 15.7}.`,
  },
  {
    ...html(
      "Table 7. Median weekly earnings of full-time workers, by occupation and union status",
      2,
      `Occupation | Union members | < | Nonunion workers | <
       ^ | Workers (thousands) | Median earnings | Workers (thousands) | Median earnings
       Private sector | 6,910 | $1,215 | 94,300 | $1,088
       >Construction | 1,020 | $1,424 | 7,150 | $1,007
       >Transportation | 1,135 | $1,190 | 5,480 | $965
       >Education | 412 | $1,302 | 3,260 | $1,121
       Public sector | 6,480 | $1,336 | 12,040 | $1,172
       >Construction | 188 | $1,275 | 395 | $1,043
       >Transportation | 524 | $1,248 | 610 | $1,096
       >Education | 3,305 | $1,361 | 4,870 | $1,139`,
    ),
    says: `
      Union members in the private sector had median earnings of \${1,215|1,088|1,336|1,424}.
      In public sector education, nonunion workers had median weekly earnings of \${1,139|1,361|1,121|1,172|1,096}.
      Median earnings for union members in private sector construction were \${1,424|1,007|1,275|1,215|1,190}.
      There were {524|610|1,135|188|6,480} thousand union members in public sector transportation.
      In the {public|private} sector, median earnings of {nonunion workers|union members} were $1,172.
      In private sector transportation, median earnings were \${1,190|1,248|1,215} for union members and \${965|1,096|1,088} for nonunion workers.
      The private sector had {94,300|6,910|12,040|7,150} thousand nonunion workers.
      For nonunion workers in public sector construction, median earnings were \${1,043|1,007|1,275|1,172}.`,
  },
  {
    ...markdown(
      "Segment results ($ millions)",
      `| Q1 2025 | Q2 2025 | Q1 2024 | Q2 2024
       **Net sales** | | | |
       Americas | 1,204 | 1,318 | 1,097 | 1,165
       Europe | 742 | 790 | 715 | 733
       Asia Pacific | 455 | 512 | 388 | 421
       **Operating profit** | | | |
       Americas | 213 | 247 | 176 | 198
       Europe | 94 | 108 | 85 | 91
       Asia Pacific | (12) | 23 | (31) | 6`,
    ),
    says: `
      Net sales in the Americas were \${1,318|1,204|1,165|790|247} million in Q2 2025.
      Europe's operating profit was \${85|94|91|715|176} million in Q1 2024.
      In the first quarter of 2025, Asia Pacific had net sales of \${455|512|388|742} million.
      Operating profit in {Asia Pacific|Europe} was $23 million in {Q2|Q1} {2025|2024}.
      Europe had net sales of \${790|742|108} million in Q2 2025, up from \${733|715|91} million in Q2 2024.
      In Q1 2025, operating profit was \${213|247|176|1,204} million in the Americas and \${94|108|85|742} million in Europe.
      Americas {net sales|operating profit} came to $1,097 million in Q1 2024.
      In the second quarter of 2024, the Americas had an operating profit of \${198|176|247|1,165|91} million.`,
  },
  {
    ...markdown(
      "Cash flow summary (in thousands of dollars)",
      `| FY2025 actual | FY2025 budget | FY2024 actual | FY2024 budget
       Net cash from operating activities | 18,420 | 17,000 | 15,985 | 16,250
       Net cash from financing activities | 3,110 | 2,500 | 4,764 | 4,000
       Capital expenditure | 7,236 | 8,100 | 6,590 | 6,900
       Interest paid | 1,148 | 1,200 | 1,033 | 980
       Interest received | 342 | 300 | 219 | 250
       Cash at beginning of year | 22,675 | 21,800 | 14,902 | 14,500
       Cash at end of year | 31,904 | 29,400 | 22,675 | 21,300`,
    ),
    says: `
      Actual net cash from operating activities was \${18,420|17,000|15,985|3,110} thousand in FY2025.
      The FY2024 budget for capital expenditure was \${6,900|6,590|8,100|4,000} thousand.
      Actual interest paid in FY2025 was \${1,148|342|1,200|1,033} thousand.
      In FY2024, actual interest {received|paid} was $219 thousand.
      Actual cash at the end of FY2025 was \${31,904|22,675|29,400} thousand.
      For FY2025, actual capital expenditure was \${7,236|6,590|3,110} thousand against a budget of \${8,100|6,900|2,500} thousand.
      Net cash from {financing|operating} activities had a budget of $2,500 thousand in {FY2025|FY2024}.
      Actual cash at the {beginning|end} of FY2024 was $14,902 thousand.`,
  },
  {
    ...html(
      "Parcel rates",
      2,
      `Weight | Domestic | < | International | <
       ^ | Standard | Express | Standard | Express
       Up to 1 kg | $5.40 | $9.80 | $14.25 | $27.00
       1–5 kg | $8.15 | $14.60 | $26.90 | $48.50
       5–10 kg | $12.70 | $22.35 | $44.10 | $79.95
       Over 10 kg | $19.00 | $33.45 | $68.80 | $120.00`,
    ),
    says: `
      A domestic standard parcel of up to 1 kg costs \${5.40|9.80|14.25|8.15}.
      International express is \${48.50|26.90|14.60|27.00|79.95} for 1–5 kg.
      For parcels over 10 kg, the domestic express rate is \${33.45|19.00|120.00|22.35}.
      The {international|domestic} {standard|express} rate for {5–10|1–5} kg is $44.10.
      For 5–10 kg, domestic parcels are \${12.70|8.15|44.10} standard and \${22.35|14.60|79.95} express.
      Up to 1 kg, the express rate is \${9.80|5.40|14.60} for domestic and \${27.00|14.25|48.50} for international parcels.
      A parcel of 1 to 5 kg costs \${8.15|5.40|12.70|14.60|26.90} by domestic standard.
      International standard costs \${68.80|44.10|120.00|19.00} for a parcel {over|up to} 10 kg.`,
  },
  {
    ...html(
      "Fixed mortgage rates by loan to value",
      2,
      `Loan to value | 2-year fixed | < | 5-year fixed | <
       ^ | Initial rate | Product fee | Initial rate | Product fee
       Purchase | < | < | < | <
       Up to 60% | 4.19% | £999 | 3.98% | £1,099
       60–75% | 4.44% | £899 | 4.21% | £949
       75–90% | 4.87% | £499 | 4.63% | £599
       Remortgage | < | < | < | <
       Up to 60% | 4.29% | £1,199 | 4.08% | £1,299
       60–75% | 4.56% | £799 | 4.35% | £849
       75–90% | 5.02% | £399 | 4.79% | £449`,
    ),
    says: `
      For a purchase at up to 60% loan to value, the 2-year fixed initial rate is {4.19|3.98|4.44|4.29}%.
      The 5-year fixed remortgage at 75–90% loan to value has an initial rate of {4.79|5.02|4.63|4.35}%.
      The product fee on a 2-year fixed remortgage at 60–75% is £{799|849|899|1,199|399}.
      At 60–75% loan to value, a 5-year fixed purchase has an initial rate of {4.21|4.44|4.35|3.98}% and a product fee of £{949|899|849|599}.
      A {2|5}-year fixed {purchase|remortgage} mortgage at {75–90|60–75}% has a product fee of £499.
      For a remortgage up to 60%, the initial rate is {4.29|4.19|4.56}% on the 2-year fixed and {4.08|3.98|4.35}% on the 5-year fixed.
      On a five-year fixed purchase at up to 60% loan to value, the product fee is £{1,099|999|1,299|949}.
      The initial rate for a 2-year fixed purchase at 75 to 90% loan to value is {4.87|4.63|5.02|4.44}%.`,
  },
  {
    ...markdown(
      "Table 1. Tuition and fees per semester",
      `Level | Status | Resident tuition | Resident fees | Nonresident tuition | Nonresident fees
       Undergraduate | Full-time | $5,860 | $745 | $15,320 | $910
       Undergraduate | Part-time | $2,930 | $380 | $7,660 | $465
       Graduate | Full-time | $7,415 | $820 | $17,980 | $1,035
       Graduate | Part-time | $3,705 | $415 | $8,990 | $520
       Law | Full-time | $13,250 | $1,160 | $21,475 | $1,390`,
    ),
    says: `
      Full-time undergraduate residents pay \${5,860|15,320|2,930|7,415|745} in tuition per semester.
      Nonresident tuition for a part-time graduate student is \${8,990|3,705|17,980|7,660|520}.
      Resident fees for full-time law are \${1,160|1,390|820|13,250}.
      A {part-time|full-time} {undergraduate|graduate} pays $465 in {nonresident|resident} {fees|tuition}.
      For full-time graduate students, resident tuition is \${7,415|17,980|3,705} and resident fees are \${820|1,035|415}.
      Full-time law tuition is \${13,250|7,415|1,160} for residents and \${21,475|17,980|1,390} for nonresidents.
      Part-time undergraduate resident tuition is \${2,930|5,860|3,705|7,660} per semester.
      The nonresident fees for full-time graduates are \${1,035|820|520|910|17,980}.`,
  },
  {
    ...markdown(
      "Table 5. Paracetamol oral suspension for children",
      `Age | Weight | Single dose | Maximum daily dose | Volume of 120 mg/5 mL | Volume of 250 mg/5 mL
       3–5 months | 5–7 kg | 60 mg | 240 mg | 2.5 mL | 1.2 mL
       6–23 months | 8–12 kg | 120 mg | 480 mg | 5 mL | 2.4 mL
       2–3 years | 13–16 kg | 180 mg | 720 mg | 7.5 mL | 3.6 mL
       4–5 years | 17–21 kg | 240 mg | 960 mg | 10 mL | 4.8 mL
       6–7 years | 22–26 kg | 250 mg | 1,000 mg | 10.4 mL | 5 mL`,
    ),
    says: `
      For children aged 2–3 years, the single dose is {180|720|120|240} mg.
      The maximum daily dose at 6–23 months is {480|120|240|720} mg.
      A child weighing 17–21 kg has a single dose of {240|960|180|250} mg.
      At 4–5 years, the volume of the 120 mg/5 mL suspension is {10|4.8|7.5|10.4} mL.
      For 3–5 months, the single dose is {60|120} mg and the maximum daily dose is {240|480} mg.
      The {maximum daily|single} dose for ages {6–7|4–5} years is 1,000 mg.
      Children aged 2 to 3 years have a weight of {13–16|8–12|17–21} kg.
      At 2–3 years, the volume of the 250 mg/5 mL suspension is {3.6|7.5|2.4|4.8} mL.`,
  },
  {
    ...html(
      "Table 9. Greenhouse gas emissions and energy use by site",
      3,
      `Site | Emissions (tonnes) | < | < | < | Energy use (MWh) | <
       ^ | Scope 1 | < | Scope 2 | < | 2024 | 2025
       ^ | 2024 | 2025 | 2024 | 2025 | ^ | ^
       Europe | 9,340 | 8,715 | 4,102 | 3,388 | 61,500 | 58,240
       >Gdansk | 5,120 | 4,890 | 2,760 | 2,215 | 35,900 | 34,110
       >Porto | 4,220 | 3,825 | 1,342 | 1,173 | 25,600 | 24,130
       Americas | 7,655 | 7,902 | 5,431 | 5,016 | 52,780 | 54,365
       >Toledo | 4,980 | 5,144 | 3,605 | 3,290 | 33,420 | 34,875
       >Recife | 2,675 | 2,758 | 1,826 | 1,726 | 19,360 | 19,490
       All sites | 16,995 | 16,617 | 9,533 | 8,404 | 114,280 | 112,605`,
    ),
    says: `
      Gdansk's Scope 1 emissions were {4,890|5,120|2,215|3,825|8,715} tonnes in 2025.
      In 2024, Scope 2 emissions in Europe were {4,102|3,388|9,340|2,760|5,431} tonnes.
      Energy use at Recife was {19,490|19,360|34,875|54,365} MWh in 2025.
      Across all sites, Scope 1 emissions were {16,995|9,533|9,340} tonnes in 2024 and {16,617|8,404|8,715} tonnes in 2025.
      {Toledo|Recife} had Scope {2|1} emissions of 3,605 tonnes in {2024|2025}.
      The Americas used {52,780|54,365|61,500|33,420} MWh of energy in 2024.
      In 2025, Porto had Scope 1 emissions of {3,825|4,220|4,890} tonnes and Scope 2 emissions of {1,173|1,342|2,215} tonnes.
      Porto's energy use fell from {25,600|35,900|61,500} MWh in 2024 to {24,130|34,110|58,240} MWh in 2025.`,
  },
  {
    ...html(
      "Table 2. Outcomes at 12 months, by treatment group",
      2,
      `Outcome | Intervention | < | Usual care | < | Hazard ratio | 95% CI
       ^ | Events | Rate (%) | Events | Rate (%) | ^ | ^
       Death | 84 | 7.0 | 112 | 9.4 | 0.74 | 0.56–0.98
       >Cardiovascular | 51 | 4.3 | 77 | 6.5 | 0.66 | 0.46–0.94
       >Non-cardiovascular | 33 | 2.8 | 35 | 2.9 | 0.93 | 0.58–1.50
       Hospital admission | 265 | 22.1 | 318 | 26.6 | 0.81 | 0.69–0.95
       >Cardiovascular | 149 | 12.4 | 203 | 17.0 | 0.71 | 0.57–0.88
       >Non-cardiovascular | 116 | 9.7 | 115 | 9.6 | 1.02 | 0.79–1.32`,
    ),
    says: `
      The rate of death was {7.0|9.4|4.3|22.1}% in the intervention group.
      With usual care, there were {203|149|318|77|115} cardiovascular hospital admission events.
      The hazard ratio for cardiovascular death was {0.66|0.74|0.93|0.71}.
      For hospital admission, the hazard ratio was {0.81|0.71|0.74} (95% CI {0.69–0.95|0.57–0.88|0.56–0.98}).
      The rate of {non-cardiovascular|cardiovascular} death was 2.9% with {usual care|the intervention}.
      The hospital admission rate was {22.1|12.4|7.0}% with the intervention and {26.6|17.0|9.4}% with usual care.
      The 95% CI for non-cardiovascular hospital admission was {0.79–1.32|0.57–0.88|0.69–0.95|0.58–1.50}.
      At 12 months, the intervention group had {84|112|51|265} death events.`,
  },
];
