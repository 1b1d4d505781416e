import type { IncomingHttpHeaders } from "node:http";
import { FactlatchError } from "../../gate/error.js";
import type { Principal } from "../../sources/principal.js";
import { type Store, storeError } from "../../store/index.js";
import type { ServerConfig } from "../../turn/config/server.js";
import { hashKey, newSecret, principalOfKey, STORED_KEY } from "./keys.js";
import { createTokenReader } from "./oidc.js";

/** For a client whose own `Authorization` is meant for the upstream. */
export const KEY_HEADER = "x-factlatch-key";

/** The longest that a revoked key goes on working, on any replica. */
const REMEMBER_KEYS_MS = 1000;

type Outlasts = (principal: Principal) => boolean;

export interface Access {
  /** While the store is down, a key that worked when last seen still does, if `outlasts` says so of its principal. */
  authenticate(headers: IncomingHttpHeaders, outlasts?: Outlasts): Promise<Principal>;
  /** Gives a key that only this process knows, and that ends with it. */
  grant(principal: Principal, key?: string): string;
}

function credentialOf(headers: IncomingHttpHeaders): string | undefined {
  const bearer = headers.authorization?.match(/^Bearer +(.+)$/i)?.[1];
  // Azure's clients send `api-key`, and some a placeholder beside it in `Authorization`.
  const given = headers[KEY_HEADER] ?? headers["api-key"] ?? bearer ?? headers["x-api-key"];
  return typeof given === "string" ? given : undefined;
}

export function createAccess(store: Store, { oidc }: ServerConfig): Access {
  const granted = new Map<string, Principal>();
  const remembered = new Map<string, { principal: Principal; until: number }>();
  const readToken = oidc && createTokenReader(oidc);

  async function lookUp(keyHash: string, outlasts?: Outlasts): Promise<Principal | undefined> {
    const known = remembered.get(keyHash);
    if (known && known.until > performance.now()) return known.principal;
    const until = performance.now() + REMEMBER_KEYS_MS;
    const principal = await principalOfKey(store, keyHash).catch((cause) => {
      if (known && outlasts?.(known.principal)) return known.principal;
      throw storeError("STORE_UNAVAILABLE", "Cannot look up the key", cause);
    });
    if (principal) remembered.set(keyHash, { principal, until });
    else remembered.delete(keyHash);
    return principal;
  }

  async function identify(credential: string, outlasts?: Outlasts): Promise<Principal | undefined> {
    const keyHash = hashKey(credential);
    return granted.get(keyHash) ?? (STORED_KEY.test(credential) ? lookUp(keyHash, outlasts) : readToken?.(credential));
  }

  return {
    async authenticate(headers, outlasts) {
      const credential = credentialOf(headers);
      const principal = credential && (await identify(credential, outlasts));
      if (principal) return principal;
      throw new FactlatchError({
        code: "UNAUTHENTICATED",
        message: credential ? "The key or token is unknown, expired or revoked." : "The request has no key.",
        remedy: "Send `Authorization: Bearer KEY`, with a key from `factlatch keys create`.",
      });
    },
    grant(principal, key = `fl_${newSecret()}`) {
      granted.set(hashKey(key), principal);
      return key;
    },
  };
}
