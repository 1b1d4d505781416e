// A stand-in for a bank's assistant and its model, so that docs/enforcing.md runs with neither.
// It starts `factlatch serve` with the flags that it is given, and replays conversations.jsonl (model-written) through it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const lines = readFileSync(new URL("conversations.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");
const conversations = lines.map((line) => JSON.parse(line));

const model = createServer(async (request, response) => {
  const { messages } = await json(request);
  const { reply } = conversations.find(({ question }) => question === messages[0].content);
  response.setHeader("content-type", "application/json");
  response.end(
    JSON.stringify({ choices: [{ finish_reason: "stop", message: { role: "assistant", content: reply } }] }),
  );
});
await once(model.listen(0, "127.0.0.1"), "listening");

const key = crypto.randomUUID();
const bin = new URL("bin/factlatch.js", import.meta.resolve("factlatch/package.json"));
const flags = ["--port", "0", "--upstream", `http://127.0.0.1:${model.address().port}/v1`, ...process.argv.slice(2)];
const proxy = spawn(process.execPath, [fileURLToPath(bin), "serve", ...flags], {
  env: { ...process.env, FACTLATCH_API_KEY: key },
  stdio: ["ignore", "pipe", "inherit"],
});
proxy.once("exit", (code) => process.exit(code));
const [listening] = await once(createInterface(proxy.stdout), "line");

try {
  for (const { question, result } of conversations) {
    const call = { id: "call_1", type: "function", function: { name: "get_payment", arguments: "{}" } };
    const messages = [
      { role: "user", content: question },
      { role: "assistant", tool_calls: [call] },
      { role: "tool", tool_call_id: call.id, content: JSON.stringify(result) },
    ];
    const response = await fetch(`${listening.split(" ").at(-1)}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify({ model: "stand-in", messages }),
    });
    const { choices } = await response.json();
    console.log(`${response.headers.get("x-factlatch-outcome")}: ${choices[0].message.content}`);
  }
} finally {
  proxy.kill();
}
