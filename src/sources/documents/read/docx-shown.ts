/** Rewrites a Word file's XML so that it says what Word shows, where mammoth would read it otherwise. */

import { escapeText } from "entities";
import { DomUtils } from "htmlparser2";
import { childOf, childrenOf, lineageOf, parseXml, type Styles, settingOf, type Tag } from "./docx-xml.js";
import { raised } from "./raised.js";

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly xml: string;
}

/** In twentieths of a point. */
const INDENT_STEP = 60;
const DEEPEST_INDENT = 40;

const runOf = (text: string): string => `<w:r><w:t xml:space="preserve">${escapeText(text)}</w:t></w:r>`;
const spanOf = (columns: number): string => `<w:gridSpan w:val="${columns}"/>`;
const isOn = (setting: Tag | undefined): boolean =>
  !!setting && !/^(0|false|off)$/.test(setting.attribs["w:val"] ?? "");

const replacing = (tag: Tag, xml = ""): Edit => ({
  start: tag.startIndex as number,
  end: (tag.endIndex as number) + 1,
  xml,
});
const after = (tag: Tag, xml: string): Edit => ({ ...replacing(tag, xml), start: (tag.endIndex as number) + 1 });

function ancestorOf(tag: Tag, name: string): Tag | undefined {
  let parent = tag.parent as Tag | null;
  while (parent && parent.name !== name) parent = parent.parent as Tag | null;
  return parent ?? undefined;
}

/** A run's own formatting comes first, then its character style's, then its paragraph's style's. */
function runEdits(run: Tag, styles: Styles): Edit[] {
  const holders = [
    run,
    ...lineageOf(styles, settingOf(run, "w:rPr", "w:rStyle")),
    ...lineageOf(
      styles,
      settingOf(
        ancestorOf(run, "w:p")?.children.find((child): child is Tag => "name" in child),
        "w:pStyle",
      ),
    ),
  ];
  const formatOf = (name: string) => holders.map((holder) => childOf(holder, "w:rPr", name)).find(Boolean);
  if (["w:vanish", "w:strike", "w:dstrike"].some((name) => isOn(formatOf(name)))) return [replacing(run)];
  const text = childrenOf(run, "w:t").map(DomUtils.textContent).join("");
  const isLifted = Number(formatOf("w:position")?.attribs["w:val"]) >= 4 && text.length < 4;
  const isRaised = isLifted || formatOf("w:vertAlign")?.attribs["w:val"] === "superscript";
  return isRaised && text.trim() ? [replacing(run, runOf(text.replace(/\S+/g, raised)))] : [];
}

/** Its number and, in a table, its indent. */
function paragraphEdits(paragraph: Tag, numberOf: (paragraph: Tag) => string): Edit[] {
  const properties = childOf(paragraph, "w:pPr");
  const number = numberOf(paragraph);
  const { attribs = {} } = childOf(properties, "w:ind") ?? {};
  const indent = Number(attribs["w:left"] ?? attribs["w:start"] ?? 0) - Number(attribs["w:hanging"] ?? 0);
  const steps = ancestorOf(paragraph, "w:tc") ? Math.min(Math.max(indent / INDENT_STEP, 0), DEEPEST_INDENT) : 0;
  const lead = "\u00a0".repeat(steps || 0) + (number && `${number} `);
  return properties && lead ? [after(properties, runOf(lead))] : [];
}

/** Columns that the row skips, and cells that are merged in the old way, would move every later cell. */
function rowEdits(row: Tag): Edit[] {
  const properties = childOf(row, "w:trPr");
  if (isOn(childOf(properties, "w:hidden"))) return [replacing(row)];
  const skipped = Number(settingOf(properties, "w:gridBefore"));
  const edits =
    properties && skipped > 0 ? [after(properties, `<w:tc><w:tcPr>${spanOf(skipped)}</w:tcPr></w:tc>`)] : [];
  const cells = childrenOf(row, "w:tc");
  const merges = cells.map((cell) => childOf(cell, "w:tcPr", "w:hMerge"));
  const continues = (at: number): boolean => !!merges[at] && merges[at].attribs["w:val"] !== "restart";
  for (const [at, merge] of merges.entries()) {
    let width = 1;
    while (merge && !continues(at) && continues(at + width)) edits.push(replacing(cells[at + width++] as Tag));
    if (merge && width > 1) edits.push(replacing(merge, spanOf(width)));
  }
  return edits;
}

export function asShown(xml: string, styles: Styles, numberOf: (paragraph: Tag) => string): string {
  const edits = DomUtils.getElementsByTagName((name) => /^w:(p|r|tr)$/.test(name), parseXml(xml)).flatMap((tag) =>
    tag.name === "w:r" ? runEdits(tag, styles) : tag.name === "w:p" ? paragraphEdits(tag, numberOf) : rowEdits(tag),
  );
  let [shown, done] = ["", 0];
  for (const { start, end, xml: written } of edits.sort(
    (one, other) => one.start - other.start || one.end - other.end,
  )) {
    if (start < done) continue;
    shown += xml.slice(done, start) + written;
    done = end;
  }
  return shown + xml.slice(done);
}
