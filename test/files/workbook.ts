import { strToU8, zipSync } from "fflate";

const escapeXml = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");

/** A cell is text, a number, a boolean, `[number, format]` (a code or a built-in id), `{xml}`, `{struck}` or null. */
export function workbook(
  sheets,
  { from1904 = false, uncalculated = false, hidden = [], merged = [], hiddenRows = [], before = "", after = "" } = {},
) {
  const formats = [0, 0];
  const strings = [];
  const cell = (value, address) => {
    if (value === null) return "";
    if (value.struck !== undefined)
      return cell(value.struck, address)
        .replace(/ s="\d+"/, "")
        .replace(">", ' s="1">');
    if (value.xml) return `<c r="${address}" ${value.xml}</c>`;
    if (typeof value === "boolean") return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
    if (typeof value === "string") return `<c r="${address}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    const [number, format = 0] = [value].flat();
    return `<c r="${address}" s="${formats.push(format) - 1}"><v>${number}</v></c>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}" hidden="${hiddenRows.includes(at + 1)}">${cells.map((value, column) => cell(value, "ABCDEFGH"[column] + (at + 1))).join("")}</row>`;
  const each = (items, write) => items.map(write).join("");
  const names = Object.keys(sheets);
  const merges = each(merged, (range) => `<mergeCell ref="${range}"/>`);
  const parts = Object.fromEntries(
    names.map((name, at) => [
      `xl/worksheets/${at}.xml`,
      `<worksheet>${before}<sheetData>${each(sheets[name], row)}</sheetData>${after}<mergeCells>${merges}</mergeCells></worksheet>`,
    ]),
  );
  const link = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const listed = (name, at) => `<sheet name="${name}" r:id="r${at}" ${hidden.includes(name) ? 'state="hidden"' : ""}/>`;
  const custom = (format, at) =>
    typeof format === "string" ? `<numFmt numFmtId="${200 + at}" formatCode="${escapeXml(format)}"/>` : "";
  const style = (format, at) =>
    `<xf numFmtId="${typeof format === "string" ? 200 + at : format}" fontId="${Number(at === 1)}"/>`;
  Object.assign(parts, {
    "xl/workbook.xml": `<workbook><workbookPr date1904="${from1904}"/><sheets>${each(names, listed)}</sheets>
      <calcPr fullCalcOnLoad="${Number(uncalculated)}"/></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(names, (_, at) => link(`r${at}`, "worksheet", `worksheets/${at}.xml`))}
      ${link("s", "styles", "/xl/styles.xml")}${link("t", "sharedStrings", "strings.xml")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${each(formats, custom)}</numFmts><fonts><font><strike val="0"/></font><font><strike/></font></fonts><cellXfs>${each(formats, style)}</cellXfs></styleSheet>`,
    "xl/strings.xml": `<sst>${each(strings, (text) => `<si><t>${escapeXml(text)}</t><rPh><t>guide</t></rPh></si>`)}</sst>`,
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
