import { randomUUID } from "node:crypto";
import type { Gate } from "../gate/index.js";
import { type Store, storeError } from "../store/index.js";
import type { Chain, Tail } from "./chain.js";
import type { Answer, Receipt, RecordedFinding } from "./contract.js";
import { whatToKeep } from "./keeping.js";
import type { CurrentKeys } from "./keyring.js";
import { checkedName, labelled } from "./labels.js";
import { hashTree, packPath } from "./merkle.js";
import type { AnswerBody, Body, Link } from "./record.js";
import { receiptMessage, signMessage } from "./signature.js";
import type { Tables } from "./tables.js";
import { addTallies, stoppingClasses } from "./trends.js";
import { type Sealed, seal } from "./vault.js";

/** An answer made ready outside the chain's lock. Whatever is wrong with one has failed it alone by now. */
export interface Entry extends Sealed {
  readonly rescues: readonly Body[];
  readonly body: AnswerBody;
  readonly rescuedFrom: readonly string[];
  readonly keySeq: number;
  readonly reviewable: boolean;
}

/** A version 7 UUID. Its leading time keeps the index growing at one end. */
function newAnswerId(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

/** Field by field, so that an explained finding, which quotes the draft, could not carry text in. */
function counts(findings: readonly RecordedFinding[]): RecordedFinding[] {
  return findings.map(({ class: name, certainty, count, enforced }) => ({ class: name, certainty, count, enforced }));
}

export function prepareEntry(answer: Answer, policyId: string, keys: CurrentKeys, reviewer: Gate | undefined): Entry {
  const { request, verdict, rescues = [] } = answer;
  const id = newAnswerId();
  const requestId = checkedName("A request id", request.id || id);
  const principal = checkedName("A principal", answer.principal);
  const { passed, internal } = whatToKeep(answer, reviewer);
  const { secret, sealed, commitments } = seal(keys.vaultKey, id, {
    text: verdict.text,
    question: request.question ?? null,
    evidence: request.evidence,
    bindings: verdict.bindings,
    passed,
    internal,
  });
  return {
    secret,
    sealed,
    rescuedFrom: labelled(rescues.flatMap(({ adopted, findings }) => (adopted ? stoppingClasses(findings) : []))),
    keySeq: keys.seq,
    reviewable: internal.review.length > 0,
    rescues: rescues.map(({ phase, adopted, errorClass, findings }) => ({
      kind: "rescue",
      id,
      requestId,
      principal,
      rescue: labelled({ phase, adopted, errorClass, findings: counts(findings) }),
    })),
    body: {
      kind: "answer",
      id,
      requestId,
      principal,
      via: labelled(answer.channel),
      policyId,
      verdict: labelled({
        outcome: verdict.outcome,
        wouldBe: verdict.wouldBe,
        findings: counts(verdict.findings),
        provenance: verdict.provenance,
      }),
      sealed: commitments,
    },
  };
}

export interface Written {
  readonly receipts: readonly Receipt[];
  readonly keys: CurrentKeys;
}

async function append(store: Store, tail: Tail, entries: readonly Entry[]): Promise<Written> {
  const keys = tail.keys();
  const links = entries.map(({ rescues, body }) => {
    for (const rescue of rescues) tail.append(rescue);
    return tail.append(body);
  });
  const { root, paths } = hashTree(links.map(({ hash }) => hash));
  // Signed now, never on demand, or the deployment would sign whatever had been put in its database.
  const signature = signMessage(keys.privateKey, receiptMessage(root, []));

  const time = tail.time.getTime();
  const answers: Tables["audit_answers"][] = [];
  const vault: Tables["audit_vault"][] = [];
  const receipts = entries.map(({ body, secret, sealed, keySeq, reviewable, rescuedFrom }, at): Receipt => {
    const { seq, hash } = links[at] as Link;
    const path = paths[at] as string[];
    const { id, requestId, principal, verdict } = body;
    vault.push({ seq, written: time, sealed });
    answers.push({
      seq,
      id,
      request_id: requestId,
      principal,
      time,
      outcome: verdict.outcome,
      classes: `,${[...verdict.findings.map((finding) => finding.class), ...rescuedFrom]},`,
      reviewable: Number(reviewable),
      key_seq: keySeq,
      path: packPath(path),
      signature,
      secret,
    });
    return { id, requestId, seq, hash, path, publicKey: keys.publicKey, signature };
  });
  await store.insertMany(tail.db, "audit_answers", answers);
  await store.insertMany(tail.db, "audit_vault", vault);
  await addTallies(
    store,
    tail,
    entries.map(({ body, rescuedFrom }) => ({ verdict: body.verdict, rescuedFrom })),
  );
  return { receipts, keys };
}

export async function writeEntries(chain: Chain, entries: readonly Entry[]): Promise<Written> {
  try {
    return await chain.extend((tail) => append(chain.store, tail, entries));
  } catch (cause) {
    throw storeError("AUDIT_WRITE_FAILED", "The answer was not released, because it could not be recorded", cause);
  }
}
