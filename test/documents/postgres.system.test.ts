import { postgresSite } from "../audit/site.js";
import { indexSuite } from "./index.suite.js";

indexSuite(postgresSite);
