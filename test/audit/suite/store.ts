import { sql } from "kysely";
import { expect, test } from "vitest";
import { migrate } from "../../../src/store/migrate.js";
import { MIGRATIONS } from "../../../src/store/migrations/index.js";
import { connect, type NewSite, times } from "../site.js";

const creating = (name: string) => ({ name, up: (db) => sql.raw(`create table ${name} (a text)`).execute(db) });

export function store(newSite: NewSite) {
  test("several first openings at once apply each migration once", async () => {
    const site = await newSite();
    const [{ query }] = await times(4, () => connect(site));
    expect(await query("select count(*) as count from factlatch_migrations")).toEqual([{ count: MIGRATIONS.length }]);
  });

  test("a later release adds its migrations, and an earlier one then refuses the database", async () => {
    const { site, store, query } = await connect(await newSite());
    await migrate(store, [...MIGRATIONS, creating("later")]);
    expect(await query("select * from later")).toEqual([]);
    await expect(connect(site)).rejects.toMatchObject({ code: "STORE_TOO_NEW" });
  });

  test("a migration that fails leaves nothing behind", async () => {
    const { site, store, query } = await connect(await newSite());
    await expect(migrate(store, [...MIGRATIONS, creating("later"), creating("audit_vault")])).rejects.toThrow("exists");
    await expect(query("select * from later")).rejects.toThrow("later");
    await connect(site);
  });

  test("more rows than one statement can carry are all inserted", async () => {
    const { store, query } = await connect(await newSite());
    await query("create table pairs (a integer, b text)");
    const rows = Array.from({ length: 33_000 }, (_, a) => ({ a, b: "'" }));
    await store.exclusive("pairs", (db) => store.insertMany(db, "pairs", rows));
    expect(await query("select count(distinct a) as count from pairs where b = ''''")).toEqual([{ count: 33_000 }]);
  });
}
