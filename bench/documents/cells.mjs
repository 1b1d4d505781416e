// Cells of the tables in three US government PDFs. The places were drawn at random, those with no figure were left out,
// and a model read the figures from images of the pages before any verdict was seen.
// A line is: row | column, from 1 | its figure | the other figures beside, above and below it, and in its twin column.

const HOUSEHOLDERS = {
  male: "male householders",
  female: "female householders",
  white: "White, non-Hispanic householders",
  hispanic: "Hispanic householders",
  black: "Black, non-Hispanic householders",
  asian: "Asian/Pacific Islander householders",
  indian: "American Indian/Alaska Native householders",
  income1: "an annual income of ≤$24,999",
  income2: "an annual income of $25,000–49,999",
  income4: "an annual income of ≥$75,000",
  less: "householders with less than high school education",
  school: "householders with a high school diploma",
  college: "householders with any college education",
  northeast: "the Northeast",
  midwest: "the Midwest",
  south: "the South",
  west: "the West",
  disabled: "householders whose disability status is Yes",
  able: "householders whose disability status is No",
  total: "the total",
};
const householders = (row) => row.replace(/\w+$/, (key) => HOUSEHOLDERS[key]);

const STUDENTS = {
  total: "the total",
  public: "public 4-year institutions",
  publicNon: "public 4-year non-doctorate-granting institutions",
  publicDoctorate: "public 4-year doctorate-granting institutions",
  private: "private not-for-profit 4-year institutions",
  privateNon: "private not-for-profit 4-year non-doctorate-granting institutions",
  privateDoctorate: "private not-for-profit 4-year doctorate-granting institutions",
  otherType: "the other type of degree-granting institution",
  business: "business and management majors",
  education: "education majors",
  engineering: "engineering, mathematics, or science majors",
  otherMajor: "the other undergraduate major",
  none: "students who did not borrow as undergraduates",
  from5: "students who borrowed $5,000–9,999 as undergraduates",
  from10: "students who borrowed $10,000–14,999 as undergraduates",
  ...Object.fromEntries(
    ["bachelor's", "master's", "doctoral", "first-professional"].flatMap((degree) => [
      [`enrolled ${degree}`, `students whose highest enrollment was a ${degree} degree`],
      [`earned ${degree}`, `students whose highest degree earned was a ${degree} degree`],
    ]),
  ),
};

const measures = (what, when = "") => [
  `the number of ${what}${when} was #`,
  `the percentage of ${what}${when} was #%`,
  `the unadjusted odds ratio for ${what}${when} was #`,
  `the 95% CI for ${what}${when} was #`,
];
const byYear = (what) =>
  [2007, 2009].flatMap((year) => [`total occupied housing units in ${year} were #`, ...measures(what, ` in ${year}`)]);
const BANDS = ["less than $10,000", "$10,000–14,999", "$15,000–29,999", "$30,000–54,999", "$55,000 or more"];

export const TABLES = [
  {
    file: "cdc-mmwr-housing-tables.pdf",
    page: 2,
    row: householders,
    columns: byYear("inadequate housing units"),
    cells: `
      female hispanic | 3 | 8.3 | 458 1.9 4.6 9.4 7.4
      female black | 9 | 2.1 | 8.9 1.8–2.6 1.8 1.1 2.2
      male black | 6 | 5,520 | 2.3–3.7 512 7,160 2,577 5,545
      male indian | 9 | 2.1 | 7.8 0.9–4.8 1.2 1.5
      male white | 6 | 44,537 | 1,704 730 7,160 45,116
      male indian | 6 | 352 | 0.6–3.9 27 2,577 34,795 348
      indian | 7 | 55 | 730 7.5 192 1,704 51
      hispanic | 7 | 991 | 12,739 7.8 3,222 1,228 966
      west | 3 | 4.3 | 1,058 6.3 6.7 4.2
      male asian | 10 | 0.8–1.7 | 1.2 2.1–3.2 0.9–4.8 0.7–1.6
      female asian | 1 | 1,514 | 79 7,892 359 1,604
      female | 6 | 51,084 | 1.1–1.2 2,795 60,721 79,333 49,486
      school | 1 | 30,559 | 1,564 16,779 63,354 30,692
      indian | 5 | 1.0–3.5 | 1.8 730 0.8–1.5 1.1–3.4
      male | 8 | 4.9 | 2,962 5.5 4.7
      female black | 2 | 744 | 7,892 9.4 458 79 716
      black | 4 | 2.5 | 9.6 2.2–3.0 2.0 1.1 2.3
      female hispanic | 5 | 1.5–2.4 | 1.9 5,580 1.8–2.7 1.4–2.2
      college | 1 | 63,354 | 2,700 30,559 23,128 65,884`,
  },
  {
    file: "cdc-mmwr-housing-tables.pdf",
    page: 3,
    row: householders,
    columns: byYear("unhealthy housing units"),
    cells: `
      school | 4 | 0.9 | 21.7 0.8–0.9 1.1
      male white | 2 | 10,384 | 45,116 23.0 218 1,433 9,895
      female hispanic | 2 | 1,321 | 5,523 23.9 8,062 2,325 1,454
      income2 | 3 | 23.1 | 7,215 1.1 27.2 22.8 23.8
      male indian | 10 | 1.1–3.0 | 1.8 0.6–0.9 0.9–2.4
      northeast | 10 | 1.4–1.7 | 1.6 1.8–2.1
      disabled | 2 | 987 | 3,657 27.0 4,635 25,353 1,100
      disabled | 9 | 1.4 | 30.2 1.2–1.7 1.2
      less | 10 | 1.0–1.1 | 1.1 0.9–1.0 1.0–1.2
      income2 | 7 | 7,079 | 29,757 23.8 8,219 4,065 7,215
      school | 1 | 30,559 | 6,635 16,779 63,354 30,692
      female indian | 1 | 359 | 112 1,514 46,912 378
      indian | 1 | 707 | 218 4,050 45,116 730
      income1 | 8 | 26.6 | 8,219 1.4 29.8 23.8 27.2
      female hispanic | 5 | 0.9–1.2 | 1.0 5,580 1.2–1.5 1.0–1.3
      school | 10 | 0.9–1.0 | 0.9 1.0–1.1 0.8–0.9
      disabled | 4 | 1.2 | 27.0 1.0–1.4 1.4
      indian | 10 | 1.1–2.3 | 1.6 0.6–0.8 1.0–2.1`,
  },
  {
    file: "cdc-mmwr-housing-tables.pdf",
    page: 5,
    row: householders,
    columns: [
      "total occupied housing units were #",
      ...measures("units with a rodent seen recently"),
      ...measures("units with leaks during the preceding 12 months"),
    ],
    cells: `
      midwest | 1 | 29,403 | 1,571 23,316 49,372
      midwest | 3 | 33.9 | 1,571 1.1 43.1 37.3 14.7
      male asian | 1 | 2,577 | 115 5,520 352
      female indian | 7 | 10.5 | 39 1.0 7.3 9.7 36.1
      male indian | 5 | 1.3–11.1 | 3.8 42 1.1–2.9 0.6–2.4
      male asian | 2 | 115 | 2,577 46.3 353 55 113
      able | 7 | 9.8 | 10,494 12.9 9.9 36.7
      income4 | 3 | 30.5 | 1,663 32.1 44.1 9.9
      female black | 4 | 1.7 | 47.1 1.3–2.2 2.8 1.3 1.1
      less | 2 | 1,270 | 15,229 44.1 1,663 1,955 1,297
      south | 2 | 2,485 | 49,372 37.3 1,571 1,029 3,383
      female black | 9 | 0.9–1.2 | 1.1 0.6–0.9 0.5–1.0 1.3–2.2
      female asian | 9 | 0.5–1.0 | 0.7 0.9–1.2 0.5–1.9 0.7–2.5
      school | 5 | 1.0–1.4 | 1.2 2,698 1.3–1.8 0.7–0.9
      female hispanic | 4 | 2.8 | 59.0 2.0–3.9 1.7 0.8
      male indian | 1 | 352 | 55 2,577 34,795`,
  },
  {
    file: "cdc-mmwr-housing-tables.pdf",
    page: 6,
    row: householders,
    columns: [...measures("units with peeling paint"), ...measures("units with no working smoke alarm")],
    cells: `
      school | 4 | 0.9–1.3 | 1.1 1,962 1.2–1.9 1.6–2.1
      male indian | 6 | 12.6 | 44 3.2 4.6 4.8 5.7
      black | 2 | 3.5 | 480 1.9 2.4 0.9 5.9
      female hispanic | 7 | 2.4 | 10.8 2.0–3.0 1.0 1.4
      income4 | 2 | 1.2 | 399 1.8 2.9 2.6
      total | 5 | 6,157 | 5.6 5,961 2,378
      female black | 7 | 1.0 | 4.9 0.8–1.3 2.4 1.3 1.8
      male | 1 | 1,170 | 1.9 1,207 3,352
      college | 1 | 1,295 | 2.0 636 648 2,396
      female hispanic | 5 | 601 | 1.0–2.0 10.8 1,635 393 156
      female | 4 | 1.0–1.5 | 1.2 2,806
      male white | 2 | 1.8 | 780 4.7 2.2 4.3
      black | 5 | 795 | 1.5–2.4 5.9 1,447 212 480
      female asian | 8 | 0.8–2.0 | 1.3 0.8–1.3 0.9–4.3 0.2–1.4`,
  },
  {
    file: "us-student-borrowing.pdf",
    page: 1,
    row: (key) => STUDENTS[key],
    columns: [
      "the percent who borrowed was #",
      "the average amount was $#",
      ...BANDS.map((band) => `the percentage with an amount borrowed of ${band} was #`),
    ],
    cells: `
      from10 | 2 | 28,700 | 54.7 25.7 29,200 35,100
      earned doctoral | 3 | 21.4 | 44,100 9.6 23.9 2.0
      education | 2 | 23,000 | 34.3 37.4 28,700 47,400
      privateNon | 6 | 21.6 | 27.5 17.1 21.8 22.1
      from5 | 1 | 56.3 | 29,200 45.7 54.7
      otherMajor | 6 | 22.9 | 28.0 13.2 21.5 22.7
      otherType | 3 | 11.2 | 31,900 15.5 28.1
      earned doctoral | 1 | 64.3 | 44,100 45.4 78.8
      none | 5 | 26.5 | 7.7 22.7 28.0 28.4
      enrolled doctoral | 1 | 63.1 | 43,700 37.9 71.8
      earned first-professional | 1 | 78.8 | 75,500 64.3
      privateNon | 1 | 46.1 | 31,300 45.9 45.7
      earned master's | 1 | 45.4 | 22,900 32.3 64.3
      business | 5 | 28.9 | 7.1 19.4 43.2 25.5
      enrolled master's | 2 | 19,900 | 37.9 30.0 35,100 43,700
      otherType | 6 | 15.7 | 43.2 18.8 22.1 19.4
      earned master's | 5 | 34.9 | 12.6 22.7 26.6 14.7
      public | 4 | 10.2 | 25.5 26.9 10.3 11.3
      earned bachelor's | 2 | 23,300 | 32.3 36.2 69,200 22,900
      earned bachelor's | 5 | 26.6 | 11.6 14.4 9.4 34.9`,
  },
  {
    file: "us-student-borrowing.pdf",
    page: 3,
    row: (key) => STUDENTS[key],
    columns: [
      ...["neither", "undergraduate only", "graduate only", "both"].map(
        (level) => `the percent who borrowed for ${level} was #`,
      ),
      ...["undergraduate only", "graduate only", "both"].map(
        (level) => `the average amount borrowed for ${level} was $#`,
      ),
    ],
    cells: `
      public | 3 | 19.5 | 23.0 24.9 17.7 15.9 36,500
      none | 1 | 64.0 | 29.3 36.0
      earned bachelor's | 3 | 10.8 | 32.0 21.7 33.6 17.5 25,500
      enrolled first-professional | 6 | 68,000 | 82,000 44,300 25,500 33.6
      otherMajor | 4 | 29.5 | 17.8 9,500 31.1 37,400
      privateDoctorate | 5 | 13,000 | 29.5 43,200 12,000 22.3
      engineering | 6 | 47,200 | 10,000 57,400 28,600 38,200 19.1
      otherType | 1 | 26.9 | 31.8 32.1 39.6
      privateDoctorate | 1 | 32.1 | 22.3 27.5 26.9
      enrolled first-professional | 3 | 33.6 | 7.6 38.5 28.3 10.8 68,000
      private | 1 | 29.7 | 24.2 31.7 27.5
      business | 2 | 26.4 | 39.6 13.0 31.8 31.0 8,900
      earned doctoral | 6 | 46,600 | 52,900 25,200 73,900 31.2
      publicNon | 4 | 24.1 | 15.9 7,800 24.9 25.2 31,900
      from5 | 5 | 6,900 | 56.3 2,700 11,300 43.7
      earned bachelor's | 6 | 25,500 | 9,500 32,500 68,000 25,200 10.8
      enrolled doctoral | 7 | 54,900 | 44,300 29,000 82,000 34.9
      earned first-professional | 7 | 88,900 | 73,900 52,900 41.1
      earned first-professional | 3 | 37.6 | 3.5 41.1 31.2 73,900
      publicDoctorate | 3 | 21.3 | 21.7 25.2 15.9 15.3 39,300
      enrolled doctoral | 2 | 13.2 | 23.6 28.3 27.8 7.6 10,400
      total | 1 | 31.4 | 23.7 32.6
      private | 5 | 12,500 | 30.8 37,500 8,200 12,000 24.2`,
  },
  {
    file: "faa-737max-proposed-directive.pdf",
    page: 5,
    row: (action) => `the ${action}`,
    columns: ["labor cost", "parts cost", "cost per product", "cost on U.S. operators"].map(
      (cost) => `the ${cost} is #`,
    ),
    cells: `
      MDS installation and verification | 2 | $0 | $85 up_to_$3,790
      FCC OPS installation and verification | 4 | $6,205 | $85
      stabilizer wiring change | 2 | up_to_$3,790 | up_to_$6,715 up_to_$10,505 $0
      AOA sensor system test | 4 | $248,200 | $3,400 up_to_$766,865
      MDS installation and verification | 1 | $85 | $0 up_to_$6,715
      AOA sensor system test | 1 | $3,400 | $0 up_to_$6,715
      stabilizer wiring change | 3 | up_to_$10,505 | up_to_$3,790 up_to_$766,865 $85 $3,400
      MDS installation and verification | 4 | $6,205 | $85 up_to_$766,865
      FCC OPS installation and verification | 2 | $0 | $85
      AFM revisions | 4 | $6,205 | $85
      stabilizer wiring change | 4 | up_to_$766,865 | up_to_$10,505 $6,205 $248,200
      AFM revisions | 2 | $0 | $85`,
  },
];
