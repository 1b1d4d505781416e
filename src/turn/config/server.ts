import { z } from "zod";

const webUrl = z.url({ protocol: /^https?$/ });

const limitsSchema = z.strictObject({
  bodyMegabytes: z.number().positive().max(256).default(32),
  concurrentRequests: z.int().min(1).default(1024),
  requestsPerMinute: z.int().min(1).optional(),
});

const oidcSchema = z.strictObject({
  issuer: webUrl,
  audience: z.string().min(1),
  jwksUrl: webUrl.optional(),
  principalClaim: z.string().default("sub"),
  rolesClaim: z.string().default("roles"),
  attributeClaims: z.array(z.string()).default([]),
});

const proxySchema = z.strictObject({
  upstream: webUrl.optional(),
  apiKeyEnv: z.string().default("FACTLATCH_UPSTREAM_KEY"),
  guidance: z.boolean().default(false),
  rescue: z.boolean().default(false),
  passFields: z.array(z.string()).default([]),
  timeoutSeconds: z.number().positive().max(3600).default(600),
});

/** The `server` section of a deployment's configuration. */
export const serverSchema = z.strictObject({
  host: z.string().min(1).default("127.0.0.1"),
  port: z.int().min(0).max(65535).default(8787),
  logLevel: z.enum(["info", "warn", "error", "silent"]).default("info"),
  keepAliveSeconds: z.number().positive().max(3600).default(10),
  drainSeconds: z.number().min(0).max(3600).default(25),
  limits: limitsSchema.prefault({}),
  oidc: oidcSchema.optional(),
  proxy: proxySchema.prefault({}),
});

export type ServerConfig = z.output<typeof serverSchema>;
