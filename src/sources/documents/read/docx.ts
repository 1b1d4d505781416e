import { escapeText } from "entities";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { DomUtils } from "htmlparser2";
import mammoth from "mammoth";
import type { Extracted } from "./contract.js";
import { childOf, numberer, parseXml, type Tag } from "./docx-numbering.js";
import { readHtml } from "./html.js";

const BODY = /^word\/document\d*\.xml$/;
const UNPACKED_MEGABYTES = 100;
const STYLE_MAP = [
  "p[style-name='Title'] => h1",
  // Without these, a numbered paragraph would become a list's item and be numbered twice.
  ...[1, 2, 3, 4, 5, 6].map((level) => `p.Heading${level} => h${level}:fresh`),
  ...[1, 2, 3, 4, 5, 6].map((level) => `p[style-name='Heading ${level}'] => h${level}:fresh`),
  ...[1, 2, 3, 4, 5].map((level) => `p:ordered-list(${level}) => p:fresh`),
];

const isUnseen = (run: Tag): boolean =>
  ["w:vanish", "w:dstrike"].some((name) => {
    const setting = childOf(run, "w:rPr", name);
    return setting && !/^(0|false|off)$/.test(setting.attribs["w:val"] ?? "");
  });

/** Writes each paragraph's number into its text, and takes out hidden and doubly struck text. Mammoth does neither. */
function asShown(xml: string, numberOf: (paragraph: Tag) => string): string {
  let shown = "";
  let done = 0;
  const replace = (start: number, end: number, text: string): void => {
    if (start < done) return;
    shown += xml.slice(done, start) + text;
    done = end;
  };
  for (const tag of DomUtils.getElementsByTagName((name) => name === "w:p" || name === "w:r", parseXml(xml))) {
    const number = tag.name === "w:p" && numberOf(tag);
    if (number) {
      const at = (childOf(tag, "w:pPr")?.endIndex as number) + 1;
      replace(at, at, `<w:r><w:t xml:space="preserve">${escapeText(number)} </w:t></w:r>`);
    } else if (isUnseen(tag)) replace(tag.startIndex as number, (tag.endIndex as number) + 1, "");
  }
  return shown + xml.slice(done);
}

export async function readDocx(bytes: Buffer): Promise<Extracted> {
  let size = 0;
  const isTooLarge = (): boolean => size > UNPACKED_MEGABYTES * 2 ** 20;
  try {
    const parts = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/\.(xml|rels)$/.test(name)) return false;
        size += originalSize;
        if (isTooLarge()) throw new RangeError();
        return true;
      },
    });
    const xmlOf = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
    const numberOf = numberer(xmlOf("word/numbering.xml"), xmlOf("word/styles.xml"));
    for (const name of Object.keys(parts)) if (BODY.test(name)) parts[name] = strToU8(asShown(xmlOf(name), numberOf));
    const buffer = Buffer.from(zipSync(parts, { level: 0 }));
    const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
    return readHtml((await mammoth.convertToHtml({ buffer }, { convertImage, styleMap: STYLE_MAP })).value);
  } catch {
    throw new Error(
      isTooLarge()
        ? `its text unpacks to over ${UNPACKED_MEGABYTES} MB. Split it`
        : "it is not a DOCX file, or it is damaged or locked by a password",
    );
  }
}
