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
  readonly judge?: Doubter | undefined;
  readonly entailment?: Entailment | undefined;
  close(): Promise<void>;
}

/** Words as the local judge's model takes them. One that follows a space begins with one. */
export interface Words {
  readonly texts: readonly string[];
  /** For each word, a bit for each thing that is known of it. */
  readonly features: readonly number[];
}

/** Evidence and a question. The model reads them without sight of the draft, so training can share them among drafts. */
export interface Context extends Words {
  /** Three lists that number each word's cell, record and column. */
  readonly groups: readonly (readonly number[])[];
}

export interface LinkedDraft extends Words {
  /** A row for each word, over the context's words and then its own, with a bit for each kind of link. */
  readonly links: Uint16Array;
}

export interface Page {
  readonly context: Context;
  readonly draft: LinkedDraft;
}

export interface Doubter extends Model {
  /** For each word of each page's draft, the odds that it is wrong. */
  doubt(pages: readonly Page[]): Promise<number[][]>;
}
