import { DomUtils, parseDocument } from "htmlparser2";

export type Tag = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const STYLE_DEPTH = 20;

export const parseXml = (xml: string) =>
  parseDocument(xml, { xmlMode: true, withStartIndices: true, withEndIndices: true });

export const childrenOf = (parent: Tag | undefined, name: string): Tag[] =>
  DomUtils.getElementsByTagName(name, parent?.children ?? [], false);

export const childOf = (parent: Tag | undefined, ...path: string[]): Tag | undefined =>
  path.reduce((found, name) => childrenOf(found, name)[0], parent);

export const settingOf = (parent: Tag | undefined, ...path: string[]): string | undefined =>
  childOf(parent, ...path)?.attribs["w:val"];

export const byId = (xml: string, name: string, id: string): Map<string | undefined, Tag> =>
  new Map(DomUtils.getElementsByTagName(name, parseXml(xml)).map((tag) => [tag.attribs[id], tag]));

export type Styles = ReadonlyMap<string | undefined, Tag>;

/** A style and those that it is based on, the nearest first. */
export function lineageOf(styles: Styles, id: string | undefined): Tag[] {
  const lineage: Tag[] = [];
  for (
    let style = styles.get(id);
    style && lineage.length < STYLE_DEPTH;
    style = styles.get(settingOf(style, "w:basedOn"))
  ) {
    lineage.push(style);
  }
  return lineage;
}
