import { FactlatchError } from "../gate/error.js";
import type { Driver, OpenOptions, Store, StoreOptions } from "./contract.js";
import { makePrivateFolder } from "./location.js";
import { migrate, pending } from "./migrate.js";
import { MIGRATIONS } from "./migrations/index.js";

export type * from "./contract.js";

async function connect({ dataDir, databaseUrl }: StoreOptions): Promise<Driver> {
  if (databaseUrl === undefined) {
    makePrivateFolder(dataDir);
    return (await import("./sqlite.js")).connectSqlite(dataDir);
  }
  if (!/^postgres(ql)?:\/\//.test(databaseUrl)) throw new Error("its URL must start with postgres://");
  return (await import("./postgres.js")).connectPostgres(databaseUrl);
}

/** Opens the database, making it and bringing its schema up to date as needed. */
export async function openStore(options: StoreOptions, { upgrade = true }: OpenOptions = {}): Promise<Store> {
  const { dataDir, databaseUrl } = options;
  let driver: Driver | undefined;
  try {
    driver = await connect(options);
    await (upgrade ? migrate(driver, MIGRATIONS) : pending(driver.db, MIGRATIONS));
    return { ...driver, dataDir, databaseUrl };
  } catch (cause) {
    await driver?.close();
    // The URL may hold a password, so it is never quoted.
    const name = databaseUrl === undefined ? `the database in ${dataDir}` : "the PostgreSQL database";
    throw storeError("STORE_UNAVAILABLE", `Cannot open ${name}`, cause);
  }
}

/** Names the database's own reason. Its error is not kept as a cause, because PostgreSQL's can quote a row. */
export function storeError(code: string, failure: string, cause: unknown): FactlatchError {
  if (cause instanceof FactlatchError) return cause;
  const error = cause as NodeJS.ErrnoException;
  return new FactlatchError({ code, message: `${failure}: ${error.message || error.code}.` });
}
