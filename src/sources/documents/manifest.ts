import { realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import { readTextFile } from "../files/read.js";
import { manifestIn } from "./manifest-files.js";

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
  everyone: z
    .literal("true", "it can only be true. To restrict, give roles or users")
    .transform(() => true)
    .optional(),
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

export type Readers = Pick<Metadata, "roles" | "users">;

export const namesReaders = ({ roles, users, everyone }: Metadata): boolean =>
  (roles ?? users ?? everyone) !== undefined;

export const readersIn = ({ roles, users }: Metadata): Readers => ({
  ...(roles && { roles }),
  ...(users && { users }),
});

/** Readers are one setting, or an inherited role would widen an entry that names only users. */
function over(inherited: Metadata, own: Metadata): Metadata {
  const { roles: _roles, users: _users, everyone: _everyone, ...others } = inherited;
  return { ...(namesReaders(own) ? others : inherited), ...own };
}

const invalidManifest = (file: string, cause: string): FactlatchError =>
  new FactlatchError({ code: "INVALID_MANIFEST", message: `${file}: ${cause}.`, remedy: "See docs/documents.md." });

interface Manifest {
  readonly defaults: Metadata | undefined;
  /** By real path. */
  readonly entries: ReadonlyMap<string, Metadata>;
}

async function readManifest(file: string): Promise<Manifest> {
  const invalid = (cause: string) => invalidManifest(file, cause);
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
  if ([data.defaults ?? {}, ...Object.values(data.documents)].some((one) => one.everyone && (one.roles ?? one.users))) {
    throw invalid('it gives "everyone" together with roles or users');
  }
  const entries = new Map<string, Metadata>();
  for (const [name, entry] of Object.entries(data.documents)) {
    // A misspelt name would leave the real file open to everyone.
    const path = await realpath(resolve(dirname(file), name)).catch(() => {
      throw invalid(`it lists ${name}, and there is no such file`);
    });
    entries.set(path, entry);
  }
  return { defaults: data.defaults, entries };
}

const defaultsOf = (manifests: readonly Manifest[]): Metadata[] => manifests.flatMap(({ defaults }) => defaults ?? []);

/** What the manifests say about files, by real path. `paths` gives each real path's path as it was given. */
export async function metadataFor(paths: ReadonlyMap<string, string>, given?: string): Promise<Map<string, Metadata>> {
  const named = given === undefined ? [] : [await readManifest(given)];
  const known = new Map<string, readonly Manifest[]>();
  /** The outermost first. */
  async function above(folder: string): Promise<readonly Manifest[]> {
    if (!known.has(folder)) {
      const outer = dirname(folder) === folder ? [] : await above(dirname(folder));
      const file = await manifestIn(folder, given && resolve(given));
      known.set(folder, file ? [...outer, await readManifest(file)] : outer);
    }
    return known.get(folder) as readonly Manifest[];
  }

  const found = new Map<string, Metadata>();
  for (const [realPath, path] of paths) {
    const [besideFile, besideLink] = [await above(dirname(realPath)), await above(dirname(resolve(path)))];
    const manifests = [...new Set([...besideFile, ...besideLink]), ...named];
    const entries = manifests.flatMap((manifest) => manifest.entries.get(realPath) ?? []);
    const [ofFile, ofLink] = [besideFile, besideLink].map((each) => defaultsOf(each).reduce(over, {})) as [
      Metadata,
      Metadata,
    ];
    const differ =
      namesReaders(ofFile) && namesReaders(ofLink) && !isDeepStrictEqual(readersIn(ofFile), readersIn(ofLink));
    if (differ && ![...defaultsOf(named), ...entries].some(namesReaders)) {
      throw invalidManifest(path, `it is a link to ${realPath}, whose folder has other readers. Give it its own entry`);
    }
    const layers = [...defaultsOf(manifests), ...entries];
    if (layers.length === 0) continue;
    const metadata = layers.reduce(over);
    if (metadata.amends && !metadata.effective)
      throw invalidManifest(path, 'it amends a document, so it needs "effective"');
    found.set(realPath, metadata);
  }
  return found;
}
