/** Word stores a clause's list and level, and works out "9.2" only when it shows the page. This does the same. */

import { DomUtils, parseDocument } from "htmlparser2";
import { spellCount } from "./counts.js";

export type Tag = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const STYLE_DEPTH = 20;

export const parseXml = (xml: string) =>
  parseDocument(xml, { xmlMode: true, withStartIndices: true, withEndIndices: true });

const childrenOf = (parent: Tag | undefined, name: string): Tag[] =>
  DomUtils.getElementsByTagName(name, parent?.children ?? [], false);

export const childOf = (parent: Tag | undefined, ...path: string[]): Tag | undefined =>
  path.reduce((found, name) => childrenOf(found, name)[0], parent);

const settingOf = (parent: Tag | undefined, ...path: string[]): string | undefined =>
  childOf(parent, ...path)?.attribs["w:val"];

const byId = (xml: string, name: string, id: string): Map<string | undefined, Tag> =>
  new Map(DomUtils.getElementsByTagName(name, parseXml(xml)).map((tag) => [tag.attribs[id], tag]));

const atLevel = (tags: readonly Tag[], level: number): Tag | undefined =>
  tags.find((tag) => Number(tag.attribs["w:ilvl"]) === level);

/** Returns a function that, given each paragraph in order, gives its number as shown, or "". */
export function numberer(numberingXml: string, stylesXml: string): (paragraph: Tag) => string {
  const styles = byId(stylesXml, "w:style", "w:styleId");
  const lists = byId(numberingXml, "w:num", "w:numId");
  const schemes = byId(numberingXml, "w:abstractNum", "w:abstractNumId");
  const countsByScheme = new Map<Tag, number[]>();
  const restarted = new Set<Tag>();

  function inherited(paragraph: Tag, name: string): string | undefined {
    let value = settingOf(paragraph, "w:pPr", "w:numPr", name);
    let style = styles.get(settingOf(paragraph, "w:pPr", "w:pStyle"));
    for (let depth = 0; style && depth < STYLE_DEPTH; depth++) {
      value ??= settingOf(style, "w:pPr", "w:numPr", name);
      style = styles.get(settingOf(style, "w:basedOn"));
    }
    return value;
  }

  function schemeOf(list: Tag | undefined): Tag | undefined {
    const scheme = schemes.get(settingOf(list, "w:abstractNumId"));
    const link = settingOf(scheme, "w:numStyleLink");
    return link ? [...schemes.values()].find((other) => settingOf(other, "w:styleLink") === link) : scheme;
  }

  return (paragraph) => {
    const list = lists.get(inherited(paragraph, "w:numId"));
    const scheme = schemeOf(list);
    if (!scheme || childOf(paragraph, "w:pPr", "w:rPr", "w:del")) return "";
    const overrideAt = (level: number) => atLevel(childrenOf(list, "w:lvlOverride"), level);
    const rulesAt = (level: number) =>
      childOf(overrideAt(level), "w:lvl") ?? atLevel(childrenOf(scheme, "w:lvl"), level);
    const startAt = (level: number): number =>
      Number(settingOf(overrideAt(level), "w:startOverride") ?? settingOf(rulesAt(level), "w:start") ?? 0);

    const level = Number(inherited(paragraph, "w:ilvl") ?? 0);
    const rules = rulesAt(level);
    if (!rules || !(level >= 0 && level < 9)) return "";
    const before = countsByScheme.get(scheme) ?? [];
    const counts = Array.from({ length: level }, (_, outer) => before[outer] ?? startAt(outer));
    const restart = childOf(overrideAt(level), "w:startOverride");
    const previous = restart && !restarted.has(restart) ? undefined : before[level];
    if (restart) restarted.add(restart);
    counts.push(previous === undefined ? startAt(level) : previous + 1);
    countsByScheme.set(scheme, counts);

    if (settingOf(rules, "w:numFmt") === "bullet") return "";
    return (settingOf(rules, "w:lvlText") ?? "").replace(/%([1-9])/g, (_, digit: string) => {
      const format = settingOf(rulesAt(Number(digit) - 1), "w:numFmt") ?? "decimal";
      // Legal numbering makes "Article II" the 2 of "2.01".
      const isLegal = childOf(rules, "w:isLgl") && format !== "decimalZero";
      return format === "none" ? "" : spellCount(counts[Number(digit) - 1] ?? 0, isLegal ? "decimal" : format);
    });
  };
}
