/** Tests on UTF-16 codes. The scanner runs them on every character, where a pattern would be slow. */
export const SPACE = 32;
export const PLUS = 43;
export const COMMA = 44;
export const HYPHEN = 45;

export const isAscii = (code: number): boolean => code < 128;
export const isDigit = (code: number): boolean => code >= 48 && code <= 57;
export const isCapital = (code: number): boolean => code >= 65 && code <= 90;
export const isSmallLetter = (code: number): boolean => code >= 97 && code <= 122;
export const isAsciiLetter = (code: number): boolean => isSmallLetter(code) || isCapital(code);
export const isAlphanumeric = (code: number): boolean => isDigit(code) || isAsciiLetter(code);
/** A line break is not blank, since it can end a sentence. */
export const isBlank = (code: number): boolean => code === SPACE || code === 9 || code === 13 || code === 0xa0;

/** The code at an offset. The end of the text reads as a space. */
export const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : SPACE);

/** Runs a sticky pattern at one offset, or a global one from there. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where a sticky pattern's match at one offset ends. */
export function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export const matches = (pattern: RegExp, text: string, at: number): boolean =>
  matchEnd(pattern, text, at) !== undefined;

/** A pattern to run at one offset, in any case. */
export const sticky = (source: string): RegExp => new RegExp(source, "iuy");
