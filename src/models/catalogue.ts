export const ROLES = ["embedder", "reranker", "judge", "entailment"] as const;
export type Role = (typeof ROLES)[number];
/** What `models pull` fetches unless told. The judge does the entailment model's work. */
export const USUAL_ROLES: readonly Role[] = ["embedder", "reranker", "judge"];

export interface PinnedModel {
  readonly repository: string;
  readonly commit: string;
  /** Of the installed folder, as `hashModel` gives it. */
  readonly hash: string;
  /** SHA-256 by path in the repository. An ONNX file is saved as model.onnx; with none, ours from models/ is. */
  readonly files: Readonly<Record<string, string>>;
  /** What it is called if our delta, from models/, is added to its weights. */
  readonly withDelta?: string;
}

const DEBERTA = {
  repository: "cross-encoder/nli-deberta-v3-xsmall",
  commit: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
  files: {
    "config.json": "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342",
    "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    "tokenizer_config.json": "f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6",
    "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
  },
};

/** All are Apache-2.0. */
export const CATALOGUE: Readonly<Record<Role, PinnedModel>> = {
  embedder: {
    repository: "Xenova/all-MiniLM-L6-v2",
    commit: "751bff37182d3f1213fa05d7196b954e230abad9",
    hash: "e1758c515db266736d215c3071eb5ea4c0251cb501ca0e47f6535dc259f57e7a",
    files: {
      "config.json": "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7",
      "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
      "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
      "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
  },
  reranker: {
    repository: "cross-encoder/ms-marco-MiniLM-L6-v2",
    commit: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    hash: "7e42503a23513b57b2f63db8f7a4b107000422b1637b27b52ebba4c524c12ebe",
    files: {
      "config.json": "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
      "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
      "tokenizer_config.json": "a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8",
      "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    },
  },
  judge: {
    ...DEBERTA,
    withDelta: "factlatch-judge-1",
    hash: "c3a0f0aab354b8abf72f080d506d071d8222a480e34b51fa942bcf08ecbacaaf",
  },
  entailment: { ...DEBERTA, hash: "1ab19a8346b5609cf8c01bb82cedf9a22f82c387964bb126367f0fa8e5952490" },
};
