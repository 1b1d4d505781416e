import { FactlatchError } from "../../../gate/error.js";
import { listKeys } from "../../../server/access/keys.js";
import { ROLES } from "../../../server/access/roles.js";
import { startServer } from "../../../server/index.js";
import { pageLink } from "../../../server/page.js";
import { shadowProfiles } from "../../../turn/config/profiles.js";
import { type Config, type Deployment, loadConfig, open } from "../../../turn/index.js";
import { type JudgeOptions, judgedBy } from "../../judge.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";

interface ServeOptions extends SharedOptions, JudgeOptions {
  readonly host?: string;
  readonly port?: string;
  readonly upstream?: string;
  readonly shadow?: boolean;
  readonly guidance?: boolean;
  readonly rescue?: boolean;
}

const LOOPBACK = /^(?:localhost|::1|127(?:\.\d+){3})$/;
const OPERATOR = { id: "operator", roles: ROLES };

function withFlags(config: Config, flags: ServeOptions): Config {
  const { server } = config;
  const { proxy } = server;
  const { host = server.host, port = server.port } = flags;
  const { upstream = proxy.upstream, guidance = proxy.guidance, rescue = proxy.rescue } = flags;
  return {
    ...config,
    shadow: flags.shadow ?? config.shadow,
    server: { ...server, host, port: Number(port), proxy: { ...proxy, upstream, guidance, rescue } },
  };
}

/** A printed key ends up in whatever collects the output, so one is made only for a server that is not exposed. */
async function needsKey({ config: { server }, store }: Deployment): Promise<boolean> {
  if (server.oidc || (await listKeys(store)).some(({ state }) => state === "active")) return false;
  if (LOOPBACK.test(server.host)) return true;
  throw new FactlatchError({
    code: "NO_KEY",
    message: `No one could sign in to a server on ${server.host}.`,
    remedy: "Run `factlatch keys create NAME`, set FACTLATCH_API_KEY or configure server.oidc.",
  });
}

/** After the first signal the handlers are gone, so a second ends the process at once. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off("SIGTERM", stop).off("SIGINT", stop);
      resolve();
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
  });
}

export async function serve(options: ServeOptions): Promise<void> {
  const deployment = await open(withFlags(await judgedBy(await loadConfig(options), options), options));
  try {
    const firstKey = process.env.FACTLATCH_API_KEY?.trim();
    const makeKey = !firstKey && (await needsKey(deployment));
    const stopped = stopSignal();
    const server = await startServer(deployment);
    if (firstKey) server.access.grant(OPERATOR, firstKey);
    const { upstream } = deployment.config.server.proxy;
    await print(`Listening on ${server.url}`);
    if (upstream) await print(`Proxying ${server.url}/v1 to ${new URL(upstream).origin}`);
    const observed = shadowProfiles(deployment.config).map((name) => name ?? "keys with no profile");
    if (observed.length > 0) await print(`Shadow mode: replies go through unchecked for ${observed.join(", ")}.`);
    // Where there are other keys, the link signs in only a person at this machine's terminal, and never a log's reader.
    const isWatched = process.stdout.isTTY && LOOPBACK.test(deployment.config.server.host);
    const runKey = makeKey || isWatched ? server.access.grant(OPERATOR) : undefined;
    if (makeKey) await print(`A key for this run only (see \`factlatch keys\`): ${runKey}`);
    await print(`Review page: ${pageLink(server.url, runKey)}`);
    await stopped;
    await server.drain();
  } finally {
    await deployment.close();
  }
}
