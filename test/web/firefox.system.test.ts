import { launchFirefox } from "./browser.mjs";
import { runIn } from "./suite/index.js";

runIn(launchFirefox);
