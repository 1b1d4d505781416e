import { RELEASE } from "../gate/embedded.js";
import type { Gate, Policy } from "../gate/index.js";
import type { Db } from "../store/index.js";
import type { Tail } from "./chain.js";
import { altered } from "./errors.js";
import { canonical, sha256 } from "./record.js";
import type { AuditSettings } from "./settings.js";
import { tables } from "./tables.js";

/** All that a replay needs, a deployment's own rulebook and glossary included. Its hash is the policy's id. */
export interface RecordedPolicy {
  readonly profile?: string | undefined;
  readonly release: string;
  readonly engine: string;
  readonly rulebook: string;
  readonly glossary?: string | undefined;
  readonly gate: Policy;
  readonly audit: AuditSettings;
  /** The hash of the other settings. Receipts carry the policy, and a reader need not learn every template's name. */
  readonly settingsId: string;
}

type Settings = Readonly<Record<string, unknown>>;

function describePolicy(gate: Gate, audit: AuditSettings, settings: Settings): RecordedPolicy {
  return {
    release: RELEASE,
    engine: gate.engineId,
    rulebook: gate.rulebookId,
    glossary: gate.glossaryId,
    gate: gate.policy,
    audit: { reviewLog: audit.reviewLog ?? false, retentionDays: audit.retentionDays },
    settingsId: sha256(canonical(settings)),
  };
}

/** Writes a record unless this is the policy last recorded for its profile, and gives its id. */
export async function notePolicy(
  tail: Tail,
  gate: Gate,
  audit: AuditSettings,
  settings: Settings,
  name: string | undefined,
): Promise<string> {
  const described = { ...describePolicy(gate, audit, settings), profile: name };
  const profile = name ?? "";
  const policy = canonical(described);
  const id = sha256(policy);
  const db = tables(tail.db);
  const last = await db
    .selectFrom("audit_policies")
    .select("id")
    .where("profile", "=", profile)
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
  if (last?.id === id) return id;
  // A rulebook's files are long, and its id already stands for them. A glossary's words came from drafts.
  const rulebook = typeof described.gate.rulebook === "string" ? described.gate.rulebook : "custom";
  const { seq } = tail.append({
    kind: "policy",
    policyId: id,
    policy: { ...described, gate: { ...described.gate, rulebook, glossary: described.glossary }, settings },
  });
  await db.insertInto("audit_policies").values({ seq, id, profile, policy }).execute();
  return id;
}

export async function loadPolicy(db: Db, id: string): Promise<RecordedPolicy> {
  const row = await tables(db).selectFrom("audit_policies").select("policy").where("id", "=", id).executeTakeFirst();
  if (!row || sha256(row.policy) !== id) throw altered(`Policy ${id}`);
  return JSON.parse(row.policy) as RecordedPolicy;
}
