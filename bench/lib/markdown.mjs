import { cpus, loadavg } from "node:os";

export function printTable(title, header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([`### ${title}\n`, line(header), line(header.map(() => "---")), ...rows.map(line), ""].join("\n"));
}

export function printMachine() {
  const load = loadavg()[0].toFixed(1);
  console.log(`Node ${process.versions.node}, ${cpus().length} cores (${cpus()[0]?.model}), load average ${load}.\n`);
}
