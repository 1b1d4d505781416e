import { type CipherKey, createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const POOL_BYTES = 8192;

let pool = Buffer.alloc(0);

/** Drawn in bulk, because the call costs far more than the bytes. Each byte is given out once. */
export function random(length: number): Buffer {
  if (pool.length < length) pool = randomBytes(Math.max(length, POOL_BYTES));
  const bytes = pool.subarray(0, length);
  pool = pool.subarray(length);
  return bytes;
}

/** AES-256-GCM. It opens only with the same `context`, so it cannot be moved to another row. */
export function encrypt(key: CipherKey, context: string, plain: string | Buffer): Buffer {
  const nonce = random(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(context));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Nothing, if the key is wrong or the bytes have changed. */
export function decryptBytes(key: CipherKey, context: string, sealed: Buffer): Buffer | undefined {
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, sealed.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(context)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return plain;
  } catch {
    return undefined;
  }
}

export function decrypt(key: Buffer, context: string, sealed: Buffer): string | undefined {
  return decryptBytes(key, context, sealed)?.toString();
}
