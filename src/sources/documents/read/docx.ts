import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import type { Extracted } from "./contract.js";
import { numberer } from "./docx-numbering.js";
import { asShown } from "./docx-shown.js";
import { byId } from "./docx-xml.js";
import { readHtml } from "./html.js";

const BODY = /^word\/(document\d*|footnotes|endnotes)\.xml$/;
const UNPACKED_MEGABYTES = 100;
const STYLE_MAP = [
  "p[style-name='Title'] => h1",
  // Without these, a numbered paragraph would become a list's item and be numbered twice.
  ...[1, 2, 3, 4, 5, 6].map((level) => `p.Heading${level} => h${level}:fresh`),
  ...[1, 2, 3, 4, 5, 6].map((level) => `p[style-name='Heading ${level}'] => h${level}:fresh`),
  ...[1, 2, 3, 4, 5].map((level) => `p:ordered-list(${level}) => p:fresh`),
];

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
    const styles = byId(xmlOf("word/styles.xml"), "w:style", "w:styleId");
    const numberOf = numberer(xmlOf("word/numbering.xml"), styles);
    for (const name of Object.keys(parts))
      if (BODY.test(name)) parts[name] = strToU8(asShown(xmlOf(name), styles, numberOf));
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
