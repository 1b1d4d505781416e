/** A grid of strings, with null for an empty cell, as each kind of document prints it. */
import { docx, paragraph, table } from "./docx.mjs";
import { pdf, rule } from "./pdf.mjs";

const PITCH = 14;
const rightOf = (column) => 180 + 80 * column;

/** For `pdf`. Labels are set left, and set in by their leading spaces. The other cells are set right. */
export const printed = (grid, top = 100) =>
  grid.flatMap((cells, line) =>
    cells.flatMap((text, column) => {
      const x = column === 0 ? 72 + 6 * text?.search(/\S/) : rightOf(column) - 6 * text?.length;
      return text ? [[x, top + PITCH * line, text.trim()]] : [];
    }),
  );

/** A rule around each cell that `printed` sets. */
export function lattice(grid, top = 100) {
  const xs = [68, ...grid[0].map((_, column) => rightOf(column) + 4)];
  const ys = Array.from({ length: grid.length + 1 }, (_, line) => top - 10 + PITCH * line);
  return [...xs.map((x) => rule(x, ys[0], x, ys.at(-1))), ...ys.map((y) => rule(xs[0], y, xs.at(-1), y))];
}

const texts = (grid) => grid.map((cells) => cells.map((text) => text ?? ""));
const piped = (cells) => `| ${cells.join(" | ")} |\n`;

/** Each takes a heading and a grid, and gives a file's name and content. */
export const FORMS = {
  Markdown: (heading, grid) => {
    const [header, ...rows] = texts(grid);
    return ["a.md", `# ${heading}\n\n${[header, header.map(() => "---"), ...rows].map(piped).join("")}`];
  },
  HTML: (heading, grid) => [
    "a.html",
    `<h1>${heading}</h1><table>${texts(grid)
      .map((cells) => `<tr><td><p>${cells.join("</p><td><p>")}</p>`)
      .join("")}</table>`,
  ],
  DOCX: (heading, grid) => ["a.docx", docx(paragraph(heading, "Heading1") + table(...texts(grid)))],
  PDF: (heading, grid) => ["a.pdf", pdf([[[72, 76, heading, 14], ...printed(grid).reverse()]])],
  "ruled PDF": (heading, grid) => ["a.pdf", pdf([[[72, 76, heading, 14], ...printed(grid), ...lattice(grid)]])],
};
