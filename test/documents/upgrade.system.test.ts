import { postgresSite } from "../audit/site.js";
import { upgradeSuite } from "./upgrade.suite.js";

upgradeSuite(postgresSite);
