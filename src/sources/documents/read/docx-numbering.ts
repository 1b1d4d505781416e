/** Word stores a clause's list and level, and works out "9.2" only when it shows the page. This does the same. */

import { spellCount } from "./counts.js";
import { byId, childOf, childrenOf, lineageOf, type Styles, settingOf, type Tag } from "./docx-xml.js";

const atLevel = (tags: readonly Tag[], level: number): Tag | undefined =>
  tags.find((tag) => Number(tag.attribs["w:ilvl"]) === level);

/** Returns a function that, given each paragraph in order, gives its number as shown, or "". */
export function numberer(numberingXml: string, styles: Styles): (paragraph: Tag) => string {
  const lists = byId(numberingXml, "w:num", "w:numId");
  const schemes = byId(numberingXml, "w:abstractNum", "w:abstractNumId");
  const countsByScheme = new Map<Tag, number[]>();
  const restarted = new Set<Tag>();

  function inherited(paragraph: Tag, name: string): string | undefined {
    const holders = [paragraph, ...lineageOf(styles, settingOf(paragraph, "w:pPr", "w:pStyle"))];
    return holders.map((holder) => settingOf(holder, "w:pPr", "w:numPr", name)).find((value) => value !== undefined);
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
