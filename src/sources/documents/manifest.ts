import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import { readTextFile } from "../files/read.js";

export const MANIFEST_FILE = "factlatch.manifest.yaml";

const day = z.iso.date("write the date as YYYY-MM-DD");
const text = z.string().trim().min(1);

const linkSchema = z.strictObject({ document: text, section: text.optional(), by: text.optional() });

const sharedSchema = z.strictObject({
  type: text.optional(),
  authority: z
    .string()
    .regex(/^\d{1,6}$/, "it must be a whole number")
    .transform(Number)
    .optional(),
  effective: day.optional(),
  expires: day.optional(),
  known: day.optional(),
  status: z.enum(["active", "draft", "withdrawn"]).optional(),
  roles: z.array(text).optional(),
  users: z.array(text).optional(),
});

const entrySchema = sharedSchema.extend({
  name: text.optional(),
  title: text.optional(),
  from: text.optional(),
  until: text.optional(),
  amends: z.array(linkSchema).optional(),
});

const manifestSchema = z.strictObject({
  defaults: sharedSchema.optional(),
  documents: z.record(z.string(), entrySchema).default({}),
});

export type Link = z.output<typeof linkSchema>;
export type Metadata = z.output<typeof entrySchema>;

export function authorityOf({ authority, amends, type = "" }: Metadata): number {
  if (authority !== undefined) return authority;
  if (amends || /^amendment$/i.test(type)) return 3;
  return /^schedule$/i.test(type) ? 2 : 1;
}

interface Manifest {
  readonly defaults: Metadata | undefined;
  /** By real path. */
  readonly entries: ReadonlyMap<string, Metadata>;
}

async function readManifest(file: string): Promise<Manifest> {
  const invalid = (cause: string) =>
    new FactlatchError({ code: "INVALID_MANIFEST", message: `${file}: ${cause}.`, remedy: "See docs/documents.md." });
  const source = await readTextFile(file);
  let input: unknown;
  try {
    // Every value stays as it is written, or section 9.10 would become section 9.1.
    input = parse(source, { schema: "failsafe" });
  } catch (error) {
    throw invalid((error as Error).message.replace(/:?\n.*/s, ""));
  }
  // One that was cut short would leave its documents open to everyone.
  if (!input) throw invalid("it is empty");
  const { data, error } = manifestSchema.safeParse(input);
  if (error) throw invalid(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
  const entries = new Map<string, Metadata>();
  for (const [name, entry] of Object.entries(data.documents)) {
    // A misspelt name would leave the real file open to everyone.
    const path = await realpath(resolve(dirname(file), name)).catch(() => {
      throw invalid(`it lists ${name}, and there is no such file`);
    });
    // Readers are one setting, or a default role would widen an entry that names only users.
    const { roles: _roles, users: _users, ...others } = data.defaults ?? {};
    const metadata = { ...((entry.roles ?? entry.users) ? others : data.defaults), ...entry };
    if (metadata.amends && !metadata.effective) throw invalid(`${name} amends a document, so it needs "effective"`);
    entries.set(path, metadata);
  }
  return { defaults: data.defaults, entries };
}

function nearestManifest(folder: string): string | undefined {
  if (existsSync(join(folder, MANIFEST_FILE))) return join(folder, MANIFEST_FILE);
  return dirname(folder) === folder ? undefined : nearestManifest(dirname(folder));
}

/** What the manifests say about files, by real path. `paths` gives each real path's path as it was given. */
export async function metadataFor(
  paths: ReadonlyMap<string, string>,
  given?: string,
): Promise<Map<string, Metadata | undefined>> {
  const manifests = new Map<string, Manifest>();
  const found = new Map<string, Metadata | undefined>();
  for (const [realPath, path] of paths) {
    // A link to a file falls under the manifest beside the link or, with none, the one beside the file.
    const file = given ?? nearestManifest(dirname(resolve(path))) ?? nearestManifest(dirname(realPath));
    if (file === undefined) continue;
    const manifest = manifests.get(file) ?? (await readManifest(file));
    manifests.set(file, manifest);
    found.set(realPath, manifest.entries.get(realPath) ?? manifest.defaults);
  }
  return found;
}
