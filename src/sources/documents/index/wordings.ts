import type { IndexCipher } from "./cipher.js";
import type { ChunkTerms } from "./tables.js";

/** About 20 MB. */
const KEPT = 20_000;

/** A chunk's terms in their order, for scoring. A search opens hundreds, so the recent ones are kept. */
export class Wordings {
  readonly #cipher: IndexCipher;
  readonly #opened = new Map<number, ChunkTerms & { readonly id: number; readonly nonce: number }>();

  constructor(cipher: IndexCipher) {
    this.#cipher = cipher;
  }

  seal(id: number, { terms, headings, header }: ChunkTerms): Buffer {
    return this.#cipher.sealBytes("wording", id, [terms, headings, header].join("\n"));
  }

  open(id: number, sealed: Buffer): ChunkTerms & { readonly id: number } {
    // An id is used again after its document is removed, but never with the same nonce.
    const nonce = sealed.readUIntLE(0, 6);
    const known = this.#opened.get(id);
    if (known?.nonce === nonce) return known;
    const [terms = "", headings = "", header = ""] = this.#cipher
      .openBytes("wording", id, sealed)
      .toString()
      .split("\n");
    const wording = { id, nonce, terms, headings, header };
    if (this.#opened.size >= KEPT) this.#opened.clear();
    this.#opened.set(id, wording);
    return wording;
  }
}
