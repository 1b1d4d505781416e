"""Writes reranker.onnx and entailment.onnx: graphs with no weights in them.

Each graph reads its publisher's model.safetensors in place, as ONNX external data, and rounds the dense layers to
INT8 while it loads. So the only weights that a site runs are the publisher's own file, pinned by hash.

    python models/build_graphs.py FOLDER    # the folder that `factlatch models pull` filled; see README.md
"""

import json
import math
import struct
import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper


class Graph:
    """`graph.Add(a, b)` appends a node and returns its output's name."""

    def __init__(self, folder):
        self.config = json.loads((folder / "config.json").read_text())
        with open(folder / "model.safetensors", "rb") as file:
            (length,) = struct.unpack("<Q", file.read(8))
            self.tensors, self.base = json.loads(file.read(length)), 8 + length
        self.nodes, self.initializers = [], {}

    def __getattr__(self, operator):
        def append(*inputs, outputs=1, **attributes):
            names = [f"t{len(self.nodes)}_{at}" for at in range(outputs)]
            inputs = [value if isinstance(value, str) else self.constant(value) for value in inputs]
            self.nodes.append(helper.make_node(operator, inputs, names, **attributes))
            return names[0] if outputs == 1 else names

        return append

    def constant(self, value):
        array = np.asarray(value, dtype=np.float32 if isinstance(value, float) else None)
        name = f"c{len(self.initializers)}"
        self.initializers[name] = numpy_helper.from_array(array, name)
        return name

    def weight(self, name):
        start, end = self.tensors[name]["data_offsets"]
        tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=self.tensors[name]["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in [("location", "model.safetensors"), ("offset", self.base + start), ("length", end - start)]:
            tensor.external_data.add(key=key, value=str(value))
        self.initializers[name] = tensor
        return name

    def norm(self, x, name):
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.LayerNormalization(x, scale, bias, epsilon=self.config["layer_norm_eps"])

    def dense(self, x, name):
        return self.Gemm(x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def dense_int8(self, x, name):
        weights = self.Transpose(self.weight(f"{name}.weight"))
        step = self.Div(self.ReduceMax(self.Abs(weights), [0], keepdims=0), 127.0)
        # Unsigned, because a processor without VNNI overflows on signed weights.
        rounded = self.Cast(self.Add(self.Round(self.Div(weights, step)), 128.0), to=TensorProto.UINT8)
        # Each token gets its own range, or one token's outlier would flatten the others.
        reach = self.Add(self.ReduceMax(self.Abs(x), [1]), 1e-9)
        product = self.DynamicQuantizeMatMul(self.Div(x, reach), rounded, step, np.uint8(128), domain="com.microsoft")
        return self.Add(self.Mul(product, reach), self.weight(f"{name}.bias"))

    def heads(self, x):
        count = self.config["num_attention_heads"]
        return self.Transpose(self.Reshape(x, [-1, count, self.config["hidden_size"] // count]), perm=[1, 0, 2])

    def pairwise(self, left, right):
        return self.MatMul(left, self.Transpose(right, perm=[0, 2, 1]))

    def finish_layer(self, x, scores, value, name, last):
        if last:  # The classifier reads only the first token.
            x, scores = self.Slice(x, [0], [1], [0]), self.Slice(scores, [0], [1], [1])
        mixed = self.Transpose(self.MatMul(self.Softmax(scores), value), perm=[1, 0, 2])
        mixed = self.dense_int8(self.Reshape(mixed, [-1, self.config["hidden_size"]]), f"{name}.attention.output.dense")
        x = self.norm(self.Add(x, mixed), f"{name}.attention.output.LayerNorm")
        wide = self.Gelu(self.dense_int8(x, f"{name}.intermediate.dense"), domain="com.microsoft")
        return self.norm(self.Add(x, self.dense_int8(wide, f"{name}.output.dense")), f"{name}.output.LayerNorm")

    def layers(self, prefix):
        count = self.config["num_hidden_layers"]
        return [(f"{prefix}.encoder.layer.{at}", at == count - 1) for at in range(count)]

    def scale(self, terms):
        return 1 / math.sqrt(terms * self.config["hidden_size"] / self.config["num_attention_heads"])

    def save(self, path, inputs, pooled):
        self.nodes.append(helper.make_node("Identity", [self.dense(pooled, "classifier")], ["logits"]))
        graph = helper.make_graph(
            self.nodes,
            path.stem,
            [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs],
            [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, len(self.config["id2label"])])],
            self.initializers.values(),
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())


def bert(g, path):
    ids, types = g.Squeeze("input_ids", [0]), g.Squeeze("token_type_ids", [0])
    table = lambda name: g.weight(f"bert.embeddings.{name}_embeddings.weight")
    x = g.Add(g.Gather(table("word"), ids), g.Gather(table("token_type"), types))
    x = g.norm(g.Add(x, g.Slice(table("position"), [0], g.Shape(ids))), "bert.embeddings.LayerNorm")
    for name, last in g.layers("bert"):
        query, key, value = (g.heads(g.dense_int8(x, f"{name}.attention.self.{p}")) for p in ["query", "key", "value"])
        x = g.finish_layer(x, g.pairwise(g.Mul(query, g.scale(1)), key), value, name, last)
    g.save(path, ["input_ids", "token_type_ids"], g.Tanh(g.dense(x, "bert.pooler.dense")))


def deberta(g, path):
    span, longest = g.config["position_buckets"], g.config["max_position_embeddings"]
    # Distances beyond half the span share buckets, on a logarithmic scale.
    distance, middle = np.arange(1 - longest, longest), span // 2
    far = np.ceil(np.log(np.maximum(abs(distance), 1) / middle) / np.log((longest - 1) / middle) * (middle - 1)) + middle
    buckets = np.clip(np.where(abs(distance) <= middle, distance, far * np.sign(distance)) + span, 0, 2 * span - 1)

    ids = g.Squeeze("input_ids", [0])
    places = g.Range(0, g.Squeeze(g.Shape(ids)), 1)
    bucket = g.Gather(buckets.astype(np.int64), g.Add(g.Sub(g.Unsqueeze(places, [1]), places), longest - 1))
    first, end = g.ReduceMin(g.Reshape(bucket, [-1])), g.Add(g.ReduceMax(g.Reshape(bucket, [-1])), 1)
    offset = g.Expand(g.Cast(g.Sub(bucket, first), to=TensorProto.INT32), [g.config["num_attention_heads"], 1, 1])

    x = g.norm(g.Gather(g.weight("deberta.embeddings.word_embeddings.weight"), ids), "deberta.embeddings.LayerNorm")
    positions = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    for name, last in g.layers("deberta"):
        projections = [f"{name}.attention.self.{p}_proj" for p in ["query", "key", "value"]]
        query, key, value = (g.heads(g.dense_int8(x, p)) for p in projections)
        position_query, position_key = (g.heads(g.dense(positions, p)) for p in projections[:2])
        query, position_query = g.Mul(query, g.scale(3)), g.Mul(position_query, g.scale(3))
        from_content = g.GatherElements(g.pairwise(query, g.Slice(position_key, first, end, [1])), offset, axis=2)
        from_position = g.GatherElements(g.pairwise(g.Slice(position_query, first, end, [1]), key), offset, axis=1)
        x = g.finish_layer(x, g.Add(g.Add(g.pairwise(query, key), from_content), from_position), value, name, last)
    g.save(path, ["input_ids"], g.Gelu(g.dense(x, "pooler.dense"), domain="com.microsoft"))


for role, build in [("reranker", bert), ("entailment", deberta)]:
    build(Graph(Path(sys.argv[1]) / role), Path(__file__).with_name(f"{role}.onnx"))
