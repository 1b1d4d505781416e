/** Records in XML. Tags around passages, and HTML, are left to be read as prose. */
import { decodeXML } from "entities/decode";
import { groupBy } from "../lists.js";
import { LIMITS } from "../request.js";
import { type Block, isSentence, type Printed, printedList, printedRecord } from "./block.js";
import { isFigure } from "./sheet.js";

const TAG = /<(\/?)([A-Za-z_][\w.:-]*)(?![\w.:-])([^<>]*)>/g;
const ATTRIBUTE = /\s([\w.:-]+)=(?:"([^"]*)"|'([^']*)')/g;
const HTML =
  /^(?:html|body|div|span|p|a|b|i|u|em|strong|font|sup|sub|br|hr|img|ul|ol|li|d[ltd]|h\d|t(?:able|head|body|foot|[rdh])|col|ix:\w+)$/i;

interface Element {
  readonly name: string;
  readonly from: number;
  readonly contentFrom: number;
  readonly members: [string, Printed][];
  hasChildren: boolean;
}

/** Members that share a name are a list. */
function recordOf(members: Element["members"], from: number, to: number): Printed {
  const fields = Array.from(
    groupBy(members, ([name]) => name),
    ([name, named]): [string, Printed] => {
      const values = named.map(([, value]) => value);
      return [name, values.length === 1 ? (values[0] as Printed) : printedList(values, from, to)];
    },
  );
  return printedRecord(new Map(fields), from, to);
}

export function findXmlRecords(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Element[] = [];
  let [leaves, figures, sentences, copied] = [0, 0, 0, 0];
  const leaf = (written: string, from: number): Printed => {
    const value = decodeXML(written.trim());
    leaves++;
    if (isFigure(value)) figures++;
    if (isSentence(value)) sentences++;
    return { value: value || null, from, to: from + written.length };
  };
  for (const { 0: tag, 1: slash, 2: name = "", 3: attributes = "", index } of text.matchAll(TAG)) {
    const parent = open.at(-1);
    const isMixed = parent && (!slash || parent.hasChildren) && text.slice(copied, index).trim() !== "";
    if (isMixed || HTML.test(name) || (slash && parent?.name !== name) || open.length >= LIMITS.nesting) open = [];
    if (open.length === 0) [leaves, figures, sentences] = [0, 0, 0];
    copied = index + tag.length;
    if (!slash && !HTML.test(name)) {
      const members = Array.from(attributes.matchAll(ATTRIBUTE), (found): [string, Printed] => {
        const written = found[2] ?? found[3] ?? "";
        return [found[1] ?? "", leaf(written, index + name.length + found.index + found[0].length - written.length)];
      });
      open.push({ name, from: index, contentFrom: copied, members, hasChildren: false });
    }
    const element = slash || attributes.endsWith("/") ? open.pop() : undefined;
    if (!element) continue;
    const { members, from, contentFrom } = element;
    const content = slash && !element.hasChildren ? leaf(text.slice(contentFrom, index), contentFrom) : undefined;
    const value =
      content && members.length === 0
        ? content
        : recordOf(content ? [...members, [name, content]] : members, from, copied);
    const holder = open.at(-1);
    holder?.members.push([name, value]);
    if (holder) holder.hasChildren = true;
    else if (leaves > 1 && (sentences === 0 || figures > sentences)) {
      blocks.push({ from, to: copied, data: printedRecord(new Map([[name, value]]), from, copied) });
    }
  }
  return blocks;
}
