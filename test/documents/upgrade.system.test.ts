import { delimiter } from "node:path";
import { vi } from "vitest";
import { postgresSite } from "../audit/site.js";
import { upgradeSuite } from "./upgrade.suite.js";

// For pg_dump.
vi.stubEnv("PATH", `${process.env.PG_BIN}${delimiter}${process.env.PATH}`);

upgradeSuite(postgresSite);
