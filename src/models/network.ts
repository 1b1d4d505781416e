/** Every call that leaves the machine goes through here, so that it honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */

import { getProxyForUrl } from "proxy-from-env";
import type { Dispatcher } from "undici";

const PLAIN_LOOPBACK = /^http:\/\/(?:localhost|\[::1\]|127(?:\.\d+){3})(?::\d+)?$/;
const dispatchers = new Map<string, Promise<Dispatcher>>();

/** A model on this machine is spoken to in clear, which no proxy should hear. Empty means none. */
const proxyFor = ({ origin }: URL): string => (PLAIN_LOOPBACK.test(origin) ? "" : getProxyForUrl(origin));

async function createDispatcher(proxy: string): Promise<Dispatcher> {
  const { Agent, ProxyAgent } = await import("undici");
  // A model may take longer than the default of five minutes. Callers set their own deadlines.
  const patience = { headersTimeout: 0, bodyTimeout: 0 };
  return proxy ? new ProxyAgent({ uri: proxy, ...patience }) : new Agent(patience);
}

export function dispatcherFor(url: URL): Promise<Dispatcher> {
  const proxy = proxyFor(url);
  const dispatcher = dispatchers.get(proxy) ?? createDispatcher(proxy);
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}

/** Node's own `fetch` ignores the variables, and takes a dispatcher only from the undici that it was built with. */
export const fetchOut: typeof fetch = async (input, init) => {
  const url = new URL(String(input));
  if (!proxyFor(url)) return fetch(input, init);
  const undici = await import("undici");
  return (await undici.fetch(url, {
    ...(init as object),
    dispatcher: await dispatcherFor(url),
  })) as unknown as Response;
};
