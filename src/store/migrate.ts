import { FactlatchError } from "../gate/error.js";
import type { Db, Driver, Migration } from "./contract.js";

type Tables = { factlatch_migrations: { name: string } };

/** Throws if a later release has migrated the database. */
export async function pending(db: Db, known: readonly Migration[]): Promise<Migration[]> {
  const rows = await db.withTables<Tables>().selectFrom("factlatch_migrations").select("name").execute();
  const unknown = rows.find((row) => !known.some(({ name }) => name === row.name));
  if (unknown) {
    throw new FactlatchError({
      code: "STORE_TOO_NEW",
      message: `The database has the migration "${unknown.name}", which this release does not know.`,
      remedy: "Install the newer release that wrote it.",
    });
  }
  return known.filter(({ name }) => !rows.some((row) => row.name === name));
}

/** Kysely's own migrator has no lock or transaction on SQLite, and several processes may start at once. */
export async function migrate(driver: Driver, known: readonly Migration[]): Promise<void> {
  // An up-to-date database needs no write lock, so it opens even when read-only. Any fault recurs below.
  if ((await pending(driver.db, known).catch(() => known)).length === 0) return;
  await driver.exclusive("migrations", async (db) => {
    await db.schema
      .createTable("factlatch_migrations")
      .ifNotExists()
      .addColumn("name", "text", (column) => column.primaryKey())
      .execute();
    for (const { name, up } of await pending(db, known)) {
      await up(db, driver.dialect);
      await db.withTables<Tables>().insertInto("factlatch_migrations").values({ name }).execute();
    }
  });
}
