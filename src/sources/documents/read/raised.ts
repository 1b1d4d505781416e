const [PLAIN, RAISED] = ["0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾"];

/** A superscript, spelled so that a note's mark after $450 makes neither $4502 nor $450m. The 10th stays the 10th. */
export function raised(text: string): string {
  if (/^(st|nd|rd|th|TM|SM|[^\p{L}\p{N}+−-]+)$/iu.test(text)) return text;
  return /\p{L}/u.test(text) ? `^${text}` : text.replace(/./g, (mark) => RAISED[PLAIN.indexOf(mark)] ?? mark);
}
