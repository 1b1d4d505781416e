// Answers at once with the same true draft, in any of the three protocols. The model "long" repeats it to 56 KB.
import { createServer } from "node:http";
import { TYPICAL } from "./service.mjs";

const repliesOf = (text) => ({
  "/v1/chat/completions": { choices: [{ message: { role: "assistant", content: text }, finish_reason: "stop" }] },
  "/v1/responses": { status: "completed", output: [{ type: "message", content: [{ type: "output_text", text }] }] },
  "/v1/messages": { content: [{ type: "text", text }], stop_reason: "end_turn" },
});
const SHORT = repliesOf(TYPICAL.draft);
const LONG = repliesOf(`${TYPICAL.draft}\n\n`.repeat(56_000 / TYPICAL.draft.length));

const server = createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => (body += chunk));
  request.on("end", () => {
    const replies = body.includes('"model":"long"') ? LONG : SHORT;
    response.end(JSON.stringify({ model: "scripted", ...replies[request.url] }));
  });
}).listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${server.address().port}/v1`));
process.on("disconnect", () => process.exit());
