import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { onTestFinished } from "vitest";

/** A company's web proxy. It notes each request, and lets one through only to this port of loopback. */
export async function webProxy(allowedPort?: number) {
  const asked: { target?: string; credentials?: string }[] = [];
  const server = createServer(({ url }, response) => {
    asked.push({ target: url });
    response.writeHead(403).end();
  });
  server.on("connect", ({ url, headers }, client) => {
    asked.push({ target: url, credentials: headers["proxy-authorization"] });
    client.on("error", () => {});
    if (url !== `127.0.0.1:${allowedPort}`) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const far = connect(allowedPort as number, "127.0.0.1").on("error", () => client.destroy());
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(far).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}
