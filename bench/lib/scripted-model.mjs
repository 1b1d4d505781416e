// Answers at once with the same true draft, in any of the three protocols.
import { createServer } from "node:http";
import { TYPICAL } from "./service.mjs";

const { draft: text } = TYPICAL;
const REPLIES = {
  "/v1/chat/completions": { choices: [{ message: { role: "assistant", content: text }, finish_reason: "stop" }] },
  "/v1/responses": { status: "completed", output: [{ type: "message", content: [{ type: "output_text", text }] }] },
  "/v1/messages": { content: [{ type: "text", text }], stop_reason: "end_turn" },
};

const server = createServer((request, response) => {
  request.resume().on("end", () => response.end(JSON.stringify({ model: "scripted", ...REPLIES[request.url] })));
}).listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${server.address().port}/v1`));
process.on("disconnect", () => process.exit());
