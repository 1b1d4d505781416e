// npm run bench -- page
// How long the review page takes in Chromium, from opening its address to a painted frame with the content in it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { renderEvidence } from "factlatch";
import { open } from "factlatch/deployment";
import { launchChromium } from "../test/web/browser.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";

const BIN = fileURLToPath(new URL("../bin/factlatch.js", import.meta.url));
const KEY = "key-for-the-page-benchmark";
const [ANSWERS, ROWS, RUNS, WRITERS, LISTED] = [100_000, 5_000, 5, 256, 50];

const accounts = (length, template) => ({
  kind: "table",
  id: "accounts",
  template,
  columns: ["account_id", "region", "open_orders", { name: "balance", unit: "USD" }, "due_date", "on_hold"],
  rows: Array.from({ length }, (_, row) => [
    `A-${10_000 + row}`,
    ["North", "South", "East"][row % 3],
    2 + (row % 40),
    `${1000 + row}.50`,
    `2027-03-${10 + (row % 19)}`,
    row % 7 === 0,
  ]),
});
const about = (row, error = 0) => `Account A-${10_000 + row} has ${2 + (row % 40) + error} open orders.`;

/** Gives the ids of answers over the large table: drafted by a model, drafted from it as Markdown, and showing every row. */
async function fill(folder) {
  const deployment = await open({ folder });
  const { gate, audit } = deployment;
  const recorder = await audit.recordPolicy(gate);
  const samples = Array.from({ length: 100 }, (_, at) => {
    const request = { evidence: [accounts(3, `accounts_${at % 19}`)], draft: about(1, at % 5 === 0 ? 90 : 0) };
    return { principal: `user-${at % 37}`, channel: "check", request, verdict: gate.check(request) };
  });
  let next = 0;
  const writer = async () => {
    while (next < ANSWERS) await recorder.record(samples[next++ % samples.length]);
  };
  await Promise.all(Array.from({ length: WRITERS }, writer));

  const evidence = [accounts(ROWS, "accounts")];
  const drafted = await deployment.check({ evidence, draft: `${about(7)} ${about(ROWS - 1)}` });
  if (drafted.outcome !== "pass") throw new Error("The gate withheld the benchmark's true draft.");
  const verdict = gate.present(evidence, renderEvidence(evidence), "pass");
  const read = await recorder.record({ principal: "user-1", channel: "read", request: { evidence }, verdict });
  const large = { evidence, draft: about(7) };
  const bulky = { principal: "bulk", channel: "check", request: large, verdict: gate.check(large) };
  for (let at = 0; at < LISTED; at++) await recorder.record(bulky);
  const lines = [["account_id", "region", "open_orders"], ["---", "---", "---"], ...evidence[0].rows];
  const text = lines.map((cells) => `| ${cells.slice(0, 3).join(" | ")} |`).join("\n");
  const printed = await deployment.check({
    evidence: [{ kind: "text", id: "accounts", text }],
    draft: about(ROWS - 1),
  });
  const [small] = await Promise.all(samples.map((sample) => recorder.record(sample)));
  await deployment.close();
  return { small: small.id, printed: printed.receipt.id, drafted: drafted.receipt.id, read: read.id };
}

async function serve(cwd) {
  const env = { ...process.env, FACTLATCH_API_KEY: KEY };
  const server = spawn(process.execPath, [BIN, "serve", "--port", "0"], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(server.stdout, "data");
  return { server, url: /http\S+/.exec(line)[0] };
}

/** Runs in the page. Times count from the start of the navigation, or from a click on `control` if there is one. */
async function paintedWith({ selector, control }) {
  const frame = () => new Promise(requestAnimationFrame);
  const start = control ? performance.now() : 0;
  if (control) document.querySelector(control).click();
  while (!document.querySelector(selector)) await frame();
  await frame();
  await new Promise(setTimeout);
  return performance.now() - start;
}

async function summarised(time) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await time());
  times.sort((one, other) => one - other);
  return [times[RUNS >> 1], times.at(-1)].map((ms) => `${Math.round(ms)} ms`);
}

/** Each run has a new browser profile, so nothing is cached. */
function measure(browser, url, route, selector, then) {
  return summarised(async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript((key) => {
      sessionStorage.setItem("factlatch.key", key);
      for (const storage of [localStorage, sessionStorage]) storage.setItem("factlatch.session", "bench");
    }, KEY);
    await page.goto(`${url}/#/${route}`, { waitUntil: "commit" });
    const loaded = await page.evaluate(paintedWith, { selector });
    const time = then ? await page.evaluate(paintedWith, then) : loaded;
    await page.close();
    return time;
  });
}

const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
const ids = await fill(folder);
const { server, url } = await serve(folder);
const browser = await launchChromium();
try {
  const allRows = { control: ".grid-tools .segments :last-child", selector: ".evidence tbody tr:nth-child(50)" };
  const cases = [
    ["History of 100,000 answers", "history", ".answers tbody tr"],
    ["The same, searched by principal and outcome", "history?principal=user-3&outcome=withheld", ".answers tbody tr"],
    ["The same, searched for a class that none has", "history?class=false-tally", ".empty"],
    ["The same, searched for a source that none has", "history?source=none", ".empty"],
    ["The same, listing 50 answers of 5,000 rows each", "history?principal=bulk", ".answers tbody tr"],
    ["Trends of 100,000 answers", "trends", ".bar"],
    ["An answer beside a table of 5,000 rows", `answers/${ids.drafted}`, ".evidence .bound"],
    ["Then a click from its used rows to all", `answers/${ids.drafted}`, ".evidence .bound", allRows],
    ["The same table, given as Markdown", `answers/${ids.printed}`, ".evidence tbody tr"],
    ["A direct read, whose text is all 5,000 rows", `answers/${ids.read}`, ".prose tbody tr"],
    ["The playground, to its first verdict", "playground", ".refused"],
  ];
  const rows = [];
  for (const [name, ...what] of cases) rows.push([name, ...(await measure(browser, url, ...what))]);
  for (const [name, id] of [
    ["a table of 5,000 rows", ids.drafted],
    ["three rows", ids.small],
  ]) {
    const download = () => fetch(`${url}/v1/receipts/${id}/report`, { headers: { authorization: `Bearer ${KEY}` } });
    rows.push([
      `The report's download, for ${name}`,
      ...(await summarised(async () => {
        const start = performance.now();
        await (await download()).text();
        return performance.now() - start;
      })),
    ]);
  }
  printMachine();
  printTable(`Review page, Chromium ${browser.version()}`, ["View", `Median of ${RUNS}`, "Slowest"], rows);
} finally {
  await browser.close();
  server.kill();
  await once(server, "close");
  rmSync(folder, { recursive: true });
}
