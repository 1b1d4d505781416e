import type { Chain } from "./chain.js";
import type { Checkpoint } from "./contract.js";
import { CHECKPOINT_FORMAT, checkpointMessage, signMessage } from "./signature.js";

export function signCheckpoint(chain: Chain): Promise<Checkpoint> {
  return chain.extend(async (tail) => {
    const { publicKey, privateKey } = tail.keys();
    const state = { size: tail.head().seq, hash: tail.head().hash, time: tail.time.toISOString() };
    const signature = signMessage(privateKey, checkpointMessage(state));
    return { format: CHECKPOINT_FORMAT, ...state, publicKey, signature };
  });
}
