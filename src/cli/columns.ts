/** Rows as aligned text. The first column is always to the left. */
export function columns(rows: readonly (readonly string[])[], align: "left" | "right"): string {
  // A caller's id may hold a line break, which must not start a row of its own.
  const cells = rows.map((row) => row.map((cell) => cell.replace(/\s/g, " ")));
  const widths: number[] = [];
  for (const row of cells) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const pad = (cell: string, at: number) => cell[at > 0 && align === "right" ? "padStart" : "padEnd"](widths[at] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
