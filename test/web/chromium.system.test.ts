import { launchChromium } from "./browser.mjs";
import { runIn } from "./suite/index.js";

runIn(launchChromium);
