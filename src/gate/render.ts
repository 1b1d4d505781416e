import type { CheckedText } from "./contract.js";

/** An underscore inside a word, as in "ans_05", is plain text already. */
const MARKDOWN_SYNTAX = /[\\`*[\]<>|~&#!]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
const INVISIBLE = /[\p{Cf}\p{Cc}]/gu;

/** Evidence is users' text: on one line, with nothing left that Markdown or HTML would act on. */
export function escapeText(text: string): string {
  return text.replace(/\s+/g, " ").replace(INVISIBLE, "").replace(MARKDOWN_SYNTAX, "\\$&");
}

/**
 * Text that code writes: rendered`Nothing covers ${topic}.` The literal parts are the program's own and each
 * inserted value is escaped. Never insert a model's words.
 */
export function rendered(parts: TemplateStringsArray, ...values: readonly (string | number)[]): CheckedText {
  return parts.reduce((text, part, at) => text + escapeText(String(values[at - 1])) + part) as CheckedText;
}

export function joinChecked(texts: readonly CheckedText[], separator: " " | "\n" | "\n\n" = "\n\n"): CheckedText {
  return texts.filter(Boolean).join(separator) as CheckedText;
}
