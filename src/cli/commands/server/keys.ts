import { FactlatchError } from "../../../gate/error.js";
import { createKey, listKeys, revokeKey } from "../../../server/access/keys.js";
import { ROLES } from "../../../server/access/roles.js";
import { openStore, type Store } from "../../../store/index.js";
import { loadConfig } from "../../../turn/config/load.js";
import { withProfile } from "../../../turn/config/profiles.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { readPairs } from "../turn/answer.js";

const DAY_MS = 86_400_000;

interface CreateOptions extends SharedOptions {
  readonly role?: readonly string[];
  readonly attribute?: readonly string[];
  readonly profile?: string;
  readonly days?: string;
}

const invalid = (message: string): FactlatchError => new FactlatchError({ code: "INVALID_REQUEST", message });

async function withStore<T>(options: SharedOptions, work: (store: Store) => Promise<T>): Promise<T> {
  const config = await loadConfig(options);
  const store = await openStore({ dataDir: config.data, databaseUrl: config.store });
  return work(store).finally(() => store.close());
}

function expiryOf(days: string | undefined): Date | undefined {
  if (days === undefined) return undefined;
  const expires = new Date(Date.now() + Number(days) * DAY_MS);
  if (!(expires.getTime() > Date.now())) throw invalid("--days takes a number above 0.");
  return expires;
}

export async function create(options: CreateOptions, name: string): Promise<void> {
  if (name.trim() === "") throw invalid("A key needs a principal's name.");
  const { role = ["caller"], attribute, profile } = options;
  const roles = role.flatMap((list) => list.split(/\s*,\s*/));
  const principal = { id: name, roles, attributes: readPairs(attribute), profile };
  withProfile(await loadConfig(options), profile);
  const expires = expiryOf(options.days);
  const { id, key } = await withStore(options, (store) => createKey(store, principal, expires));
  await print(key);
  const powerless = !ROLES.some((known) => roles.includes(known));
  const note = powerless ? ` It has none of the roles ${ROLES.join(", ")}, so it can read only metrics.` : "";
  process.stderr.write(`Key ${id} is shown this once; only its hash is kept.${note}\n`);
}

export async function list(options: SharedOptions & { readonly json?: boolean }): Promise<void> {
  const keys = await withStore(options, listKeys);
  if (options.json) return print(JSON.stringify(keys));
  if (keys.length === 0) return print("No keys. Make one with `factlatch keys create NAME`.");
  for (const { id, state, created, expires, principal } of keys) {
    const until = expires ? `  until ${expires.slice(0, 10)}` : "";
    const profile = principal.profile ? `  profile ${principal.profile}` : "";
    await print(
      `${id}  ${state.padEnd(7)}  ${created.slice(0, 10)}  ${principal.id}  ${principal.roles?.join()}${profile}${until}`,
    );
  }
}

export async function revoke(options: SharedOptions, id: string): Promise<void> {
  await withStore(options, (store) => revokeKey(store, id));
  await print(`Revoked ${id}.`);
}
