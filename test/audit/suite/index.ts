import { afterEach, describe, vi } from "vitest";
import type { NewSite } from "../site.js";
import { chain } from "./chain.js";
import { erasure } from "./erasure.js";
import { keys } from "./keys.js";
import { outcomes } from "./outcomes.js";
import { replay } from "./replay.js";
import { search } from "./search.js";
import { store } from "./store.js";
import { vault } from "./vault.js";

/** The one suite that both stores must pass. */
export function auditSuite(newSite: NewSite) {
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });
  for (const [name, part] of Object.entries({ store, chain, keys, vault, replay, erasure, search, outcomes })) {
    describe(name, () => part(newSite));
  }
}
