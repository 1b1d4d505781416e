import { createHash, createHmac, createSecretKey, hkdfSync, type KeyObject } from "node:crypto";
import { decryptBytes, encrypt } from "../../../audit/cipher.js";
import { FactlatchError } from "../../../gate/error.js";

const CACHED_TERMS = 100_000;
/** 64 bits. Two terms that shared a name would only share candidates, which are then scored on their real terms. */
const BLIND_DIGITS = 16;
const TURNS = 12;

/** What a sealed value is. With its row's id, it ties the value to its place. */
export type Kind = "record" | "outline" | "pdf" | "link" | "chunk" | "wording";

/** Turns each pair of dimensions by an angle. */
type Turn = readonly { readonly one: number; readonly other: number; readonly cos: number; readonly sin: number }[];

function turnsFrom(seed: Buffer, size: number): Turn[] {
  const noise = createHash("shake256", { outputLength: 8 * size * TURNS })
    .update(seed)
    .digest();
  let used = 0;
  const draw = (): number => noise.readUInt32LE(4 * used++) / 2 ** 32;
  return Array.from({ length: TURNS }, () => {
    const order = Array.from({ length: size }, (_, at) => ({ at, by: draw() })).sort((a, b) => a.by - b.by);
    return Array.from({ length: size >> 1 }, (_, pair) => {
      const angle = 2 * Math.PI * draw();
      const [one, other] = [2 * pair, 2 * pair + 1].map((place) => order[place]?.at) as [number, number];
      return { one, other, cos: Math.cos(angle), sin: Math.sin(angle) };
    });
  });
}

/** All that stands between a document and the database. Stored data depends on every step, so none may change. */
export class IndexCipher {
  readonly #textKey: KeyObject;
  readonly #termKey: Buffer;
  readonly #vectorSeed: Buffer;
  readonly #blinded = new Map<string, string>();
  readonly #turns = new Map<number, Turn[]>();

  constructor(key: Buffer) {
    const keyFor = (use: string): Buffer => Buffer.from(hkdfSync("sha256", key, "", use, 32));
    this.#textKey = createSecretKey(keyFor("text"));
    this.#termKey = keyFor("terms");
    this.#vectorSeed = keyFor("vectors");
  }

  sealBytes(kind: Kind, id: number, plain: Buffer | string): Buffer {
    return encrypt(this.#textKey, `${kind} ${id}`, plain);
  }

  openBytes(kind: Kind, id: number, sealed: Buffer): Buffer {
    const plain = decryptBytes(this.#textKey, `${kind} ${id}`, sealed);
    if (plain) return plain;
    throw new FactlatchError({
      code: "AUDIT_ALTERED",
      message: "An indexed document has been altered or damaged in the database.",
      remedy: "Remove it and ingest it again, or restore a backup.",
    });
  }

  seal(kind: Kind, id: number, value: unknown): Buffer {
    return this.sealBytes(kind, id, JSON.stringify(value));
  }

  open<Value>(kind: Kind, id: number, sealed: Buffer): Value {
    return JSON.parse(this.openBytes(kind, id, sealed).toString());
  }

  /** A keyed name for a term or a path, which the database can look up but not read. */
  blind(text: string): string {
    let name = this.#blinded.get(text);
    if (name === undefined) {
      if (this.#blinded.size >= CACHED_TERMS) this.#blinded.clear();
      name = createHmac("sha256", this.#termKey).update(text).digest("hex").slice(0, BLIND_DIGITS);
      this.#blinded.set(text, name);
    }
    return name;
  }

  /** A secret rotation keeps every cosine, and takes a vector out of the space in which its model could read it. */
  rotate(vector: Float32Array): Float32Array {
    const turns = this.#turns.get(vector.length) ?? turnsFrom(this.#vectorSeed, vector.length);
    this.#turns.set(vector.length, turns);
    const turned = Float64Array.from(vector);
    for (const turn of turns) {
      for (const { one, other, cos, sin } of turn) {
        const x = turned[one] as number;
        const y = turned[other] as number;
        turned[one] = x * cos - y * sin;
        turned[other] = x * sin + y * cos;
      }
    }
    return Float32Array.from(turned);
  }
}
