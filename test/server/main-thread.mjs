// Preloaded into the server. It tells if the main thread parses or writes any JSON that holds a draft.
import { isMainThread } from "node:worker_threads";

const { parse, stringify } = JSON;
function watch(text) {
  if (String(text).includes("Kelby has")) console.log("The main thread handled a draft.");
  return text;
}
if (isMainThread) {
  JSON.parse = (text, ...rest) => parse(watch(text), ...rest);
  JSON.stringify = (...all) => watch(stringify(...all));
}
