/** Only for finding a cell on the screen: the gate has judged the values already. */

export const FIGURE = /^[-−+(]?[$€£¥]?\d[\d,.]*[%)]?$/;

const GROUPED = [
  { pattern: /^\d+(?:,\d{2,3})*(?:\.\d*)?$/, group: /,/g },
  { pattern: /^\d+(?:\.\d{3})*(?:,\d*)?$/, group: /\./g },
];

/** The digits of a figure with no sign, currency or grouping, as each convention would read it. */
function plainForms(text: string): string[] {
  const bare = text.replace(/[\s'’\p{Sc}%()+−-]/gu, "");
  return GROUPED.flatMap(({ pattern, group }) => (pattern.test(bare) ? bare.replace(group, "").replace(",", ".") : []));
}

const withoutZeros = (figure: string): string => (figure.includes(".") ? figure.replace(/\.?0*$/, "") : figure);

export function isSameValue(one: string, other: string): boolean {
  const figures = plainForms(one).map(withoutZeros);
  return (
    one.toLowerCase() === other.toLowerCase() || plainForms(other).some((it) => figures.includes(withoutZeros(it)))
  );
}

/** Finds part of a cell, and a figure as an answer spells it: "$28,312.50" finds 28312.5. */
export function finder(search: string): (cell: string) => boolean {
  const words = search.trim().toLowerCase();
  const figures = plainForms(words);
  const whole = figures.map(withoutZeros);
  const startsAsFigure = (form: string) =>
    whole.includes(withoutZeros(form)) || figures.some((it) => form.startsWith(it));
  return (cell) => cell.toLowerCase().includes(words) || (figures.length > 0 && plainForms(cell).some(startsAsFigure));
}
