/** The review page's files. They need no key: they hold no data, and the page sends its key to the API. */

import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { packageFile } from "../sources/package-file.js";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  ...["script", "style", "font", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can be assigned as HTML or script, so evidence stays text even if the page has a bug.
  "require-trusted-types-for 'script'",
  "trusted-types gate-worker",
].join("; ");

const HEADERS = {
  "content-security-policy": CONTENT_SECURITY_POLICY,
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-opener-policy": "same-origin",
  // Asked for again each time, so that a browser never runs the gate of an earlier release.
  "cache-control": "no-cache",
};

export function pageRoutes(): Hono {
  return new Hono().on(
    "GET",
    ["/", "/assets/:file"],
    (c, next) => {
      for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
      return next();
    },
    etag(),
    serveStatic({ root: packageFile("dist/web") }),
  );
}

/** The key is in the fragment, which a browser does not send, so it reaches no log. */
export const pageLink = (url: string, key?: string): string => `${url}/${key ? `#key=${key}` : ""}`;
