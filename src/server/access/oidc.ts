import { createRemoteJWKSet, customFetch, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import { isObject } from "../../gate/request.js";
import { fetchOut } from "../../models/network.js";
import type { Principal } from "../../sources/principal.js";
import type { ServerConfig } from "../../turn/config/server.js";

type OidcConfig = NonNullable<ServerConfig["oidc"]>;

const FETCH_TIMEOUT_MS = 5000;
const CLOCK_SKEW_SECONDS = 30;

const keysAt = (url: string): JWTVerifyGetKey => createRemoteJWKSet(new URL(url), { [customFetch]: fetchOut });

async function discoverKeys({ issuer, jwksUrl }: OidcConfig): Promise<JWTVerifyGetKey> {
  if (jwksUrl) return keysAt(jwksUrl);
  const response = await fetchOut(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`, {
    signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
  });
  const provider = z.object({ issuer: z.literal(issuer), jwks_uri: z.url() }).parse(await response.json());
  return keysAt(provider.jwks_uri);
}

/** Auth0's claim names are URLs, dots and all; Keycloak nests its roles at `realm_access.roles`. */
function claim(payload: JWTPayload, name: string): unknown {
  return payload[name] ?? name.split(".").reduce<unknown>((at, key) => (isObject(at) ? at[key] : undefined), payload);
}

function principalOf(payload: JWTPayload, config: OidcConfig): Principal | undefined {
  const id = claim(payload, config.principalClaim);
  if (typeof id !== "string" || id === "") return undefined;
  const listed = claim(payload, config.rolesClaim);
  const roles: unknown[] = typeof listed === "string" ? listed.split(" ") : Array.isArray(listed) ? listed : [];
  return {
    id,
    roles: roles.filter((role) => typeof role === "string"),
    attributes: Object.fromEntries(config.attributeClaims.map((name) => [name, claim(payload, name)])),
  };
}

function isTokenFault(error: unknown): boolean {
  if (!(error instanceof errors.JOSEError)) return false;
  return !["ERR_JOSE_GENERIC", "ERR_JWKS_TIMEOUT", "ERR_JWKS_INVALID"].includes(error.code);
}

/** Gives a token's principal, or nothing if the token is not good. */
export function createTokenReader(config: OidcConfig): (token: string) => Promise<Principal | undefined> {
  let keys: JWTVerifyGetKey | undefined;
  const keyFor: JWTVerifyGetKey = async (header, token) => {
    keys ??= await discoverKeys(config);
    return keys(header, token);
  };
  const { issuer, audience } = config;
  const rules = { issuer, audience, requiredClaims: ["exp"], clockTolerance: CLOCK_SKEW_SECONDS };
  return async (token) => {
    try {
      return principalOf((await jwtVerify(token, keyFor, rules)).payload, config);
    } catch (error) {
      if (isTokenFault(error)) return undefined;
      throw new FactlatchError({
        code: "IDENTITY_PROVIDER_UNAVAILABLE",
        message: `Cannot get the signing keys of ${issuer}.`,
        remedy: "Check server.oidc.issuer, which must match the provider's exactly.",
      });
    }
  };
}
