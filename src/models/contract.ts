export interface ModelIdentity {
  readonly name: string;
  /** SHA-256 over a local model's files. For an endpoint, of its model's name and size. */
  readonly hash: string;
  /** The runtime and its version, since scores differ a little between them. */
  readonly backend: string;
}

interface Model {
  identity(): Promise<ModelIdentity>;
}

export interface Embedder extends Model {
  /** One unit vector for each text. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
}

export interface Reranker extends Model {
  /** One raw score for each passage. */
  score(question: string, passages: readonly string[]): Promise<number[]>;
}

export interface Pair {
  readonly premise: string;
  readonly claim: string;
}

/** The probabilities for the window of the premise that best entails the claim. */
export interface Inference {
  readonly entailment: number;
  readonly contradiction: number;
  /** How many windows were read. None means that the claim itself was too long to judge. */
  readonly windows: number;
}

export interface Entailment extends Model {
  infer(pairs: readonly Pair[]): Promise<Inference[]>;
}

/** A model that is absent is off or not installed. One that fails throws `MODEL_FAILED`. */
export interface Models {
  readonly embedder?: Embedder | undefined;
  readonly reranker?: Reranker | undefined;
  readonly entailment?: Entailment | undefined;
  close(): Promise<void>;
}
