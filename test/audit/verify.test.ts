import { createHash, createPublicKey, generateKeyPairSync, verify as verifySignature } from "node:crypto";
import { expect, test } from "vitest";
import { verifyChain, verifyReceipt } from "../../src/audit/index.js";
import { chainAfter, GENESIS } from "../../src/audit/record.js";
import { checkpointMessage, exportPublicKey, signMessage } from "../../src/audit/signature.js";
import { deploy, FALSE_DRAFT, sqliteSite, times } from "./site.js";

/** Seven records, of every kind. */
async function recorded() {
  const { audit, check, lines } = await deploy(await sqliteSite());
  await Promise.all([
    check({ id: "r1", question: "Who is late?" }),
    check({ id: "r2", draft: FALSE_DRAFT, rescues: [{ phase: "rewrite", adopted: false, findings: [] }] }),
  ]);
  await audit.erase("r2", "officer");
  await check({ id: "r3" });
  return { lines: await lines(), checkpoint: await audit.checkpoint(), bundle: await audit.receipt("r1") };
}

/** What someone with the file and no key can do: change records and work out every hash again. */
function rewrite(lines: string[], change: (record) => object) {
  let head = GENESIS;
  return lines.map((line) => {
    const { hash, ...record } = change(JSON.parse(line));
    head = chainAfter(head, record, record.time);
    return head.line;
  });
}

function* withEachCharacterChanged(text: string) {
  for (let at = 0; at < text.length; at++) {
    yield text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
  }
}

function* parsed(texts: Iterable<string>) {
  for (const text of texts) {
    try {
      yield JSON.parse(text);
    } catch {}
  }
}

const verify = (lines: string[], trust?) => verifyChain([lines], trust);

test("changing any character of any record is caught at that record", async () => {
  const { lines } = await recorded();
  expect(await verify(lines)).toMatchObject({ ok: true, size: 7 });
  for (const [at, line] of lines.entries()) {
    const blamed = new Set();
    for (const edited of withEachCharacterChanged(line)) blamed.add((await verify(lines.with(at, edited))).seq);
    expect([...blamed]).toEqual([at + 1]);
  }
});

test("deleting, swapping or inserting records anywhere is caught at the first that is out of place", async () => {
  const { lines, checkpoint } = await recorded();
  for (const [at, line] of lines.entries()) {
    const caught = { ok: false, seq: at + 1 };
    expect(await verify(lines.toSpliced(at, 1), at === 6 ? { checkpoint } : {})).toMatchObject(caught);
    for (const [other, moved] of lines.entries()) {
      if (other > at) expect(await verify(lines.with(at, moved).with(other, line))).toMatchObject(caught);
      expect((await verify(lines.toSpliced(at + 1, 0, moved))).ok).toBe(false);
    }
  }
});

test("a record that is replaced or inserted with a hash of its own is caught by the next", async () => {
  const { lines } = await recorded();
  const forged = rewrite(lines, (record) => (record.seq === 3 ? { ...record, principal: "bob" } : record))[2];
  expect(await verify(lines.with(2, forged))).toMatchObject({ seq: 4, problem: expect.stringContaining("record 3") });
  expect(await verify(lines.toSpliced(2, 0, forged))).toMatchObject({ ok: false, seq: 4 });
});

test("a well-hashed line is still refused if it is misnumbered, starts midway, is not JSON or has two hashes", async () => {
  const hashed = (body) => `{"hash":"${createHash("sha256").update(`{${body}`).digest("hex")}",${body}`;
  const start = `"prev":"${GENESIS.hash}","seq":1}`;
  expect((await verify([hashed(start)])).ok).toBe(true);
  for (const body of [start.replace(":1", ":2"), start.replace("0", "1"), `${start}}`, `"hash":"other",${start}`]) {
    expect(await verify([hashed(body)])).toMatchObject({ ok: false, seq: 1 });
  }
});

test("truncation and a full rewrite pass alone, and are caught given a checkpoint", async () => {
  const { lines, checkpoint } = await recorded();
  expect(await verify(lines, { checkpoint })).toEqual({ ok: true, size: 7, hash: checkpoint.hash });
  for (let size = 0; size < 7; size++) {
    expect(await verify(lines.slice(0, size), { checkpoint })).toMatchObject({ ok: false, seq: size + 1 });
    const rewritten = rewrite(lines, (record) => (record.seq === size + 1 ? { ...record, principal: "bob" } : record));
    expect((await verify(rewritten)).ok).toBe(true);
    expect(await verify(rewritten, { checkpoint })).toMatchObject({
      ok: false,
      problem: expect.stringContaining("rewritten"),
    });
  }
});

test("a checkpoint that was edited, or signed by a stranger, is refused", async () => {
  const { lines, checkpoint } = await recorded();
  for (const edited of [
    ...parsed(withEachCharacterChanged(JSON.stringify(checkpoint))),
    null,
    {},
    { ...checkpoint, note: "" },
  ]) {
    expect((await verify(lines, { checkpoint: edited })).ok).toBe(false);
  }
  const pair = generateKeyPairSync("ed25519");
  const publicKey = exportPublicKey(pair.publicKey);
  const sign = (of: string[]) => {
    const state = { ...checkpoint, size: of.length, hash: JSON.parse(of.at(-1)).hash, publicKey };
    return { ...state, signature: signMessage(pair.privateKey, checkpointMessage(state)) };
  };
  expect((await verify(lines.slice(0, 4), { checkpoint: sign(lines.slice(0, 4)) })).ok).toBe(false);

  const rekeyed = rewrite(lines, (record) => (record.kind === "key" ? { ...record, publicKey } : record));
  expect((await verify(rekeyed, { checkpoint: sign(rekeyed) })).ok).toBe(true);
  expect((await verify(rekeyed, { checkpoint: sign(rekeyed), publicKeys: [checkpoint.publicKey] })).ok).toBe(false);
});

test("a key with no checkpoint is refused, since it would have checked nothing", async () => {
  const { lines, checkpoint } = await recorded();
  await expect(verify(lines, { publicKeys: [checkpoint.publicKey] })).rejects.toThrow("proves nothing");
});

test("a salt cannot take in the start of its value, so that a receipt shows only the end", async () => {
  const { audit, check } = await deploy(await sqliteSite());
  const bundle = await audit.receipt((await check({ question: 'Is it false that "Kelby is late' })).id);
  const question = { salt: `${bundle.disclosed.question.salt}"Is it false that \\`, value: "Kelby is late" };
  const committed = createHash("sha256").update(question.salt + JSON.stringify(question.value));
  expect(committed.digest("hex")).toBe(bundle.record.sealed.question);
  expect(verifyReceipt({ ...bundle, disclosed: { question } }).ok).toBe(false);
});

test("changing any character of a receipt is caught", async () => {
  const { bundle } = await recorded();
  expect(verifyReceipt(bundle, { publicKeys: [bundle.publicKey] })).toEqual({
    ok: true,
    size: 3,
    hash: bundle.record.hash,
  });
  const edits = [...parsed(withEachCharacterChanged(JSON.stringify(bundle)))];
  expect(edits.length).toBeGreaterThan(1000);
  expect(edits.filter((edited) => verifyReceipt(edited).ok)).toEqual([]);
});

test("a receipt may leave content out, but cannot add to it or come from another key", async () => {
  const { bundle } = await recorded();
  const { text, evidence } = bundle.disclosed;
  const disclosing = (disclosed) => verifyReceipt({ ...bundle, disclosed }).ok;
  expect(Object.keys(bundle.disclosed)).toEqual(["text", "question", "evidence", "bindings", "passed"]);
  expect(disclosing({ text })).toBe(true);
  expect(disclosing({ text: evidence })).toBe(false);
  expect(disclosing({ text, note: text })).toBe(false);
  expect(disclosing({ text: { ...text, note: "approved" } })).toBe(false);
  expect(verifyReceipt({ ...bundle, note: "approved" }).ok).toBe(false);
  expect(verifyReceipt({ ...bundle, signature: `${bundle.signature}=` }).ok).toBe(false);
  expect(verifyReceipt({ ...bundle, publicKey: "" }).ok).toBe(false);
  expect(verifyReceipt({ ...bundle, record: { ...bundle.record, principal: "\ud83d" } }).ok).toBe(false);
  expect(verifyReceipt(bundle, { publicKeys: [] }).ok).toBe(false);
  expect(verifyReceipt((await recorded()).bundle, { publicKeys: [bundle.publicKey] }).ok).toBe(false);
});

test("receipts and checkpoints verify by the documented recipe, for commits of any size", async () => {
  const { audit, check } = await deploy(await sqliteSite());
  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  const signs = ({ publicKey: x, signature }, message) => {
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    return verifySignature(null, Buffer.from(message), key, Buffer.from(signature, "base64url"));
  };
  for (const size of [1, 2, 3, 7, 16]) {
    for (const receipt of await times(size, () => check())) {
      const root = receipt.path.reduce((hash, other) => sha256([hash, other].sort().join("")), receipt.hash);
      expect(signs(receipt, `factlatch-receipt/1 ${root}`)).toBe(true);
      expect(receipt.path.length).toBeLessThanOrEqual(Math.ceil(Math.log2(size)));
      const { record, path, disclosed } = await audit.receipt(receipt.id);
      expect(path).toEqual(receipt.path);
      expect(sha256(disclosed.text.salt + JSON.stringify(disclosed.text.value))).toBe(record.sealed.text);
    }
  }
  const checkpoint = await audit.checkpoint();
  expect(signs(checkpoint, `factlatch-checkpoint/1 31 ${checkpoint.hash} ${checkpoint.time}`)).toBe(true);
});
