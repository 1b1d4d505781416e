import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { extname, join, parse, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { RELEASE } from "../../gate/embedded.js";
import { FactlatchError } from "../../gate/error.js";
import type { Embedder } from "../../models/index.js";
import { readBytes } from "../files/read.js";
import { reportLinks } from "./amendments/report.js";
import type { IngestOptions, IngestReport, IngestResult, Metadata } from "./contract.js";
import { documentsWhere } from "./index/read.js";
import { type Index, saveDocument, saveReaders } from "./index/write.js";
import { metadataFor, namesReaders, readersIn } from "./manifest.js";
import { prepare } from "./prepare.js";
import { textForModels } from "./rank/indexed.js";
import { ENDINGS } from "./read/index.js";

/** A folder gives its documents and, to be reported, the office files and scans that cannot be read. */
const UNREADABLE = /\.(doc|rtf|odt|pages|pptx?|tiff?)$/i;

const KEPT_READERS = 'No manifest names its readers now, so it keeps those it had. "everyone: true" opens it.';

const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex");

const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

async function filesIn(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return [path];
  const files: string[] = [];
  for (const entry of await readdir(path, { withFileTypes: true })) {
    // Word leaves a ~$ file beside each open document.
    if (/^(\.|~\$|node_modules$)/.test(entry.name)) continue;
    const child = join(path, entry.name);
    if (entry.isDirectory()) files.push(...(await filesIn(child)));
    else if (ENDINGS.includes(extname(child).toLowerCase()) || UNREADABLE.test(child)) files.push(child);
  }
  return files.sort();
}

interface File {
  /** As it was given. */
  readonly path: string;
  readonly realPath: string;
  readonly listed: Metadata | undefined;
}

async function ingestFile(
  index: Index,
  embedder: Embedder | undefined,
  { path, realPath, listed }: File,
  encoding?: string,
): Promise<IngestResult> {
  const [atPath] = await documentsWhere(index, sql`place = ${index.cipher.blind(realPath)}`);
  const name = listed?.name ?? (listed ? undefined : atPath?.name) ?? parse(path).name;
  const [stored] = await documentsWhere(index, sql`name = ${name}`);
  // Ingesting without the manifest must not open a restricted document or revive a superseded clause.
  const before = (atPath ?? stored)?.metadata ?? {};
  const kept = listed && !namesReaders(listed) ? readersIn(before) : {};
  const { everyone: _everyone, ...metadata } = listed ? { ...listed, ...kept } : before;
  const readers = readersIn(metadata);
  const result = { path, name, readers, warnings: namesReaders(kept) ? [KEPT_READERS] : [], proposals: [] };
  async function failed(cause: string): Promise<IngestResult> {
    // A new restriction holds for the old text too.
    if (atPath && !isDeepStrictEqual(readers, readersIn(before))) await saveReaders(index, atPath.name, readers);
    const error =
      cause.replace(`${path}: `, "").replace(/\.?$/, ".") + (stored ? " What was indexed before is still there." : "");
    return { ...result, status: "failed", error, readers: atPath && readers };
  }

  const bytes = await readBytes(path).catch((error: Error) => error);
  if (bytes instanceof Error) return failed(bytes.message);
  const hash = sha256(bytes);
  if (stored && stored.path !== realPath && stored.sha256 !== hash && existsSync(stored.path)) {
    return failed(
      `${stored.path} already has the name ${name}. Rename one, give it a name in the manifest, or remove the other`,
    );
  }
  if (atPath && atPath.name !== name)
    return failed(`it is indexed as ${atPath.name}. Remove that to give it another name`);
  const embedderHash = (await embedder?.identity())?.hash ?? "";
  const fingerprint = sha256(JSON.stringify([RELEASE, hash, metadata, encoding]));
  const inPlace = stored && (stored.path === realPath || existsSync(stored.path));
  if (inPlace && stored.fingerprint === fingerprint && (!embedder || stored.embedder === embedderHash)) {
    return { ...result, status: "unchanged", chunks: stored.chunks, pages: stored.pages ?? undefined };
  }

  const prepared = await prepare(path, bytes, name, metadata, encoding).catch((error: Error) => error);
  if (prepared instanceof Error) return failed(prepared.message);
  const { warnings, proposals, ...content } = prepared;
  const vectors = (await embedder?.embed(content.chunks.map(textForModels))) ?? [];
  const file = { name, path: realPath, sha256: hash, fingerprint, embedder: embedderHash };
  await saveDocument(index, { ...file, ...content, metadata, vectors });
  const status = stored ? "updated" : "added";
  return {
    ...result,
    status,
    chunks: content.chunks.length,
    pages: content.pages ?? undefined,
    warnings: [...result.warnings, ...warnings],
    proposals,
  };
}

/** They are only reported: a folder that is not mounted today must not empty the index. */
async function goneFrom(index: Index, given: readonly string[]): Promise<string[]> {
  const gone = new Set<string>();
  for (const path of given) {
    if (!(await isFolder(path))) continue;
    const folder = join(await realpath(path), sep);
    const indexed = await documentsWhere(index, sql`true`);
    for (const { name, path } of indexed) if (path.startsWith(folder) && !existsSync(path)) gone.add(name);
  }
  return [...gone].sort();
}

/** A bad file is reported and the rest go on. A bad manifest, model or database throws. */
export async function ingest(
  index: Index,
  embedder: Embedder | undefined,
  given: readonly string[],
  options: IngestOptions,
): Promise<IngestReport> {
  const paths = new Map<string, string>();
  for (const path of (await Promise.all(given.map(filesIn))).flat()) {
    paths.set(await realpath(path).catch(() => resolve(path)), path);
  }
  if (paths.size === 0) {
    throw new FactlatchError({
      code: "INVALID_FILE",
      message: `There is no ${ENDINGS.join(", ")} file in ${given.join(", ")}.`,
    });
  }
  const listed = await metadataFor(paths, options.manifest);
  const files: IngestResult[] = [];
  for (const [realPath, path] of paths) {
    const result = await ingestFile(
      index,
      embedder,
      { path, realPath, listed: listed.get(realPath) },
      options.encoding,
    );
    files.push(result);
    await options.onFile?.(result, files.length, paths.size);
  }
  const links = await reportLinks(index, new Set(files.map(({ name }) => name)));
  return { files, links, gone: await goneFrom(index, given) };
}
