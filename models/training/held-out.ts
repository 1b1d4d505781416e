/** Prints the requests that are kept from training as labelled cases, for `calibrate` and `eval`. */
import { edited, readRequests } from "./requests.js";

const requests = process.argv.slice(2).flatMap(readRequests);
for (const { id, question, evidence, draft, slips } of requests.filter(({ isHeldOut }) => isHeldOut)) {
  console.log(JSON.stringify({ id, question, evidence, draft, label: { expect: "pass" } }));
  for (const [at, slip] of slips.entries()) {
    const label = { expect: "withhold", hard: slip.hard };
    console.log(JSON.stringify({ id: `${id}-${at + 1}`, question, evidence, draft: edited(draft, [slip]), label }));
  }
}
