/** Passages that a prompt marks with a tag that the deployment has named, such as `<context>`. */

export interface Tagged {
  readonly name: string;
  readonly id: string | undefined;
  readonly title: string | undefined;
  readonly text: string;
}

const TAG = /<(\/?)([\w-]+)(\s[^<>]*)?>/g;

const attribute = (attributes: string, name: string): string | undefined =>
  new RegExp(`\\s${name}=(["'])([^"']{1,200})\\1`).exec(attributes)?.[2];

/**
 * A passage starts at the last opening tag before its closing one, since instructions often mention the tag ("Use the
 * facts in <context>"). `rest` is the text outside the passages.
 */
export function readTags(text: string, names: readonly string[]): { passages: Tagged[]; rest: string } {
  const passages: Tagged[] = [];
  let [rest, copied] = ["", 0];
  let opening: RegExpExecArray | undefined;
  for (const tag of names.length > 0 ? text.matchAll(TAG) : []) {
    const [whole, isClosing, name = ""] = tag;
    if (!names.includes(name)) continue;
    if (isClosing && opening?.[2] === name) {
      const attributes = opening[3] ?? "";
      const inner = text.slice(opening.index + opening[0].length, tag.index).trim();
      passages.push({ name, id: attribute(attributes, "id"), title: attribute(attributes, "title"), text: inner });
      rest += text.slice(copied, opening.index);
      copied = tag.index + whole.length;
    }
    opening = isClosing ? undefined : tag;
  }
  return { passages, rest: rest + text.slice(copied) };
}
