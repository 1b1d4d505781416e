"""Writes reranker.onnx, entailment.onnx and judge.onnx: graphs with no weights in them.

Each graph reads its publisher's model.safetensors in place, as ONNX external data, and rounds the dense layers to
INT8 while it loads. So the only weights that a site runs are the publisher's own file, pinned by hash, and for
the judge our delta, which is added to them on loading.

    python models/build_graphs.py FOLDER    # the folder that `factlatch models pull` filled; see README.md
    python models/build_graphs.py MODEL     # another DeBERTa-v3 entailment model's folder, which gains a model.onnx
"""

import json
import math
import struct
import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper


LATE_LAYER = 8
TYPES = {"F32": TensorProto.FLOAT, "F16": TensorProto.FLOAT16, "U8": TensorProto.UINT8}


def tensors_in(path, location):
    with open(path, "rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        return {name: {**tensor, "location": location, "base": 8 + length} for name, tensor in json.loads(file.read(length)).items()}


class Graph:
    """`graph.Add(a, b)` appends a node and returns its output's name."""

    def __init__(self, folder):
        self.config = json.loads((folder / "config.json").read_text())
        self.tensors = tensors_in(folder / "model.safetensors", "model.safetensors")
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
        """With our delta added, if it has one. A matrix's is two 4-bit numbers to a byte, with a step for each block."""
        if f"{name}.delta" not in self.tensors:
            return self.stored(name) if self.tensors[name]["dtype"] == "F32" else self.Cast(self.stored(name), to=TensorProto.FLOAT)
        delta = self.Cast(self.stored(f"{name}.delta"), to=TensorProto.FLOAT)
        if f"{name}.step" in self.tensors:
            high = self.Floor(self.Div(delta, 16.0))
            levels = self.Sub(self.Concat(high, self.Sub(delta, self.Mul(high, 16.0)), axis=1), 7.5)
            delta = self.Mul(levels, self.Cast(self.stored(f"{name}.step"), to=TensorProto.FLOAT))
        return self.Add(self.stored(name), self.Reshape(delta, self.tensors[name]["shape"]))

    def stored(self, name):
        entry = self.tensors[name]
        start, end = entry["data_offsets"]
        tensor = TensorProto(name=name, data_type=TYPES[entry["dtype"]], dims=entry["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in [("location", entry["location"]), ("offset", entry["base"] + start), ("length", end - start)]:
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
        return self.after_attention(x, self.MatMul(self.Softmax(scores), value), name)

    def after_attention(self, x, mixed, name):
        mixed = self.Transpose(mixed, perm=[1, 0, 2])
        mixed = self.dense_int8(self.Reshape(mixed, [-1, self.config["hidden_size"]]), f"{name}.attention.output.dense")
        x = self.norm(self.Add(x, mixed), f"{name}.attention.output.LayerNorm")
        wide = self.Gelu(self.dense_int8(x, f"{name}.intermediate.dense"), domain="com.microsoft")
        return self.norm(self.Add(x, self.dense_int8(wide, f"{name}.output.dense")), f"{name}.output.LayerNorm")

    def layers(self, prefix):
        count = self.config["num_hidden_layers"]
        return [(f"{prefix}.encoder.layer.{at}", at == count - 1) for at in range(count)]

    def scale(self, terms):
        return 1 / math.sqrt(terms * self.config["hidden_size"] / self.config["num_attention_heads"])

    def classify(self, path, inputs, pooled):
        shapes = {name: [1, "tokens"] for name in inputs}
        self.save(path, shapes, self.dense(pooled, "classifier"), [1, len(self.config["id2label"])])

    def save(self, path, inputs, logits, shape):
        self.nodes.append(helper.make_node("Identity", [logits], ["logits"]))
        graph = helper.make_graph(
            self.nodes,
            path.stem,
            [helper.make_tensor_value_info(name, TensorProto.INT64, own) for name, own in inputs.items()],
            [helper.make_tensor_value_info("logits", TensorProto.FLOAT, shape)],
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
    g.classify(path, ["input_ids", "token_type_ids"], g.Tanh(g.dense(x, "bert.pooler.dense")))


def position_buckets(config):
    """For each distance from 1 - longest on. Those beyond half the span share buckets, on a logarithmic scale."""
    span, longest = config["position_buckets"], config["max_position_embeddings"]
    distance, middle = np.arange(1 - longest, longest), span // 2
    far = np.ceil(np.log(np.maximum(abs(distance), 1) / middle) / np.log((longest - 1) / middle) * (middle - 1)) + middle
    return np.clip(np.where(abs(distance) <= middle, distance, far * np.sign(distance)) + span, 0, 2 * span - 1)


def deberta(g, path):
    buckets, longest = position_buckets(g.config), g.config["max_position_embeddings"]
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
    g.classify(path, ["input_ids"], g.Gelu(g.dense(x, "pooler.dense"), domain="com.microsoft"))


def judge(g, path):
    """The network of training/network.py, for one draft. The context attends to itself, and the draft to both."""
    g.tensors |= tensors_in(path.with_suffix(".delta"), "model.delta")
    longest, count = g.config["max_position_embeddings"], g.config["num_attention_heads"]
    size, end = g.Shape("groups", start=1), g.Shape("input_ids")
    head, tail = (lambda x, axis: g.Slice(x, [0], size, [axis])), (lambda x, axis: g.Slice(x, size, end, [axis]))

    def bits(x, name, axis):
        powers = 2 ** np.arange(g.tensors[name]["shape"][axis], dtype=np.int32)[:, None]
        return g.Cast(g.Cast(g.BitwiseAnd(g.Cast(g.Reshape(x, [1, -1]), to=TensorProto.INT32), powers), to=TensorProto.BOOL), to=TensorProto.FLOAT)

    def reach(bucket):
        first, last = g.ReduceMin(g.Reshape(bucket, [-1])), g.Add(g.ReduceMax(g.Reshape(bucket, [-1])), 1)
        return first, last, g.Expand(g.Cast(g.Sub(bucket, first), to=TensorProto.INT32), [count, 1, 1])

    places = g.Range(0, g.Squeeze(end), 1)
    distances = g.Clip(g.Add(g.Sub(g.Unsqueeze(places, [1]), places), longest - 1), 0, 2 * longest - 2)
    bucket = g.Gather(position_buckets(g.config).astype(np.int64), distances)
    alike = g.Equal(g.Unsqueeze("groups", [2]), g.Unsqueeze("groups", [1]))
    context = reach(head(head(bucket, 0), 1)), "groups", g.Flatten(g.Cast(alike, to=TensorProto.FLOAT))
    draft = reach(tail(bucket, 0)), "links", bits("links", "ours.links", 2)
    features = g.Transpose(bits("features", "ours.features", 0))

    x = g.norm(g.Gather(g.weight("deberta.embeddings.word_embeddings.weight"), "input_ids"), "deberta.embeddings.LayerNorm")
    x = g.Add(x, g.MatMul(features, g.weight("ours.features")))
    positions = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    for at, (name, last) in enumerate(g.layers("deberta")):
        if at == LATE_LAYER:
            x = g.Add(x, g.MatMul(features, g.weight("ours.late_features")))
        projections = [f"{name}.attention.self.{p}_proj" for p in ["query", "key", "value"]]
        query, key, value = (g.heads(g.dense_int8(x, p)) for p in projections)
        position_query, position_key = (g.heads(g.Gemm(positions, g.stored(f"{p}.weight"), g.stored(f"{p}.bias"), transB=1)) for p in projections[:2])
        query, position_query = g.Mul(query, g.scale(3)), g.Mul(position_query, g.scale(3))

        def attend(side, query, key, value):
            (first, stop, offset), kind, planes = side
            from_content = g.GatherElements(g.pairwise(query, g.Slice(position_key, first, stop, [1])), offset, axis=2)
            from_position = g.GatherElements(g.pairwise(g.Slice(position_query, first, stop, [1]), key), offset, axis=1)
            linked = g.Reshape(g.MatMul(g.Gather(g.weight(f"ours.{kind}"), at), planes), g.Shape(offset))
            return g.MatMul(g.Softmax(g.Sum(g.pairwise(query, key), from_content, from_position, linked)), value)

        mixed = attend(draft, tail(query, 1), key, value)
        if last:
            x = tail(x, 0)
        else:
            mixed = g.Concat(attend(context, head(query, 1), head(key, 1), head(value, 1)), mixed, axis=1)
        x = g.after_attention(x, mixed, name)
    shapes = {"input_ids": ["pieces"], "features": ["pieces"], "groups": [3, "context"], "links": ["draft", "pieces"]}
    g.save(path, shapes, g.dense(x, "ours.head"), ["draft", 1])


folder = Path(sys.argv[1])
if (folder / "model.safetensors").exists():
    deberta(Graph(folder), folder / "model.onnx")
else:
    for role, base, build in [("reranker", "reranker", bert), ("entailment", "entailment", deberta), ("judge", "entailment", judge)]:
        build(Graph(folder / base), Path(__file__).with_name(f"{role}.onnx"))
