import { sqliteSite } from "../audit/site.js";
import { indexSuite } from "./index.suite.js";

indexSuite(sqliteSite);
