import { expect, onTestFinished, test } from "vitest";
import { KEY, serve } from "../server/serve.js";

async function started(env: Record<string, string>) {
  const server = await serve({ env });
  onTestFinished(() => server.stop());
  await expect.poll(() => server.output.stdout, { timeout: 30_000 }).toContain("Review page: ");
  return { ...server, link: /Review page: (\S+)/.exec(server.output.stdout)?.[1] ?? "" };
}

test("with no keys, serve prints a link that signs the local user in", async () => {
  const { link, url, send } = await started({ FACTLATCH_API_KEY: "" });
  const [address, key] = link.split("#key=");
  expect(address).toBe(`${url}/`);
  expect((await send("/v1/me", undefined, { key })).json.may).toContain("review");
});

test("with a key of its own, a server's log gets none, and the page's files need none", async () => {
  const { link, url, send, output } = await started({});
  expect(link).toBe(`${url}/`);
  expect(output.stdout).not.toContain(KEY);

  for (const path of ["/", "/assets/main.js", "/assets/gate.worker.js"]) {
    const { status, headers } = await send(path, undefined, { key: "" });
    expect(status).toBe(200);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get("content-security-policy")).not.toMatch(/unsafe|\*|data:|https?:/);
    const again = await send(path, undefined, { headers: { "if-none-match": `${headers.get("etag")}` } });
    expect(again.status).toBe(304);
  }
  for (const path of ["/assets/none.js", "/assets/..%2f..%2fcli-main.js", "/assets/..%5c..%5ccli-main.js"]) {
    expect((await send(path)).status).toBe(404);
  }
});
