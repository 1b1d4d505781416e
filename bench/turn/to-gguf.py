"""Converts a SmolLM2 checkpoint for llama-server, whose conda-forge build has no converter.

pip install gguf huggingface_hub
python bench/turn/to-gguf.py HuggingFaceTB/SmolLM2-1.7B-Instruct smollm2.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

repository, output = sys.argv[1:]


def read_json(name):
    return json.loads(Path(hf_hub_download(repository, name)).read_text())


config, tokenizer = read_json("config.json"), read_json("tokenizer.json")
heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]

writer = gguf.GGUFWriter(output, "llama")
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(kv_heads)
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(read_json("tokenizer_config.json")["chat_template"])

weights = np.memmap(hf_hub_download(repository, "model.safetensors"), mode="r")
start = 8 + int(weights[:8].view(np.uint64)[0])
header = json.loads(weights[8:start].tobytes())
header.pop("__metadata__", None)
names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, entry in header.items():
    assert entry["dtype"] == "BF16"
    first, last = (start + offset for offset in entry["data_offsets"])
    tensor = (weights[first:last].view(np.uint16).astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])
    # llama.cpp rotates adjacent pairs, where transformers rotates the two halves of a head.
    count = heads if "q_proj" in name else kv_heads if "k_proj" in name else 0
    if count:
        tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(np.asarray(tensor), kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
