// biome-ignore-all assist/source/organizeImports: the tests share one deployment, and the audit's damage it
import "./session.js";
import "./answer.js";
import "./ask.js";
import "./pdf.js";
import "./playground.js";
import "./history.js";
import "./review.js";
import "./looks.js";
import "./audit.js";

export { runIn } from "./harness.js";
