"""The judge's network for training: DeBERTa-v3 with features on its words and links in its attention.

The context does not attend to the draft, so one pass reads it once for all of a lesson's drafts. `build_graphs.py`
writes the same network for one draft.
"""

import base64
import math
import zlib

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import load_file

LAYERS, HEADS, WIDTH, LATE_LAYER = 12, 6, 384, 8
FEATURES, LINKS, GROUPS = 18, 15, 3
SPAN, LONGEST = 256, 512
SCALE = 1 / math.sqrt(3 * WIDTH / HEADS)
FARTHEST = 1024
PREFIX = "deberta.encoder.layer."


def norm(x, weights, name):
    return F.layer_norm(x, [WIDTH], weights[f"{name}.weight"], weights[f"{name}.bias"], 1e-7)


def dense(x, weights, name):
    return F.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])


def heads(x):
    return x.view(len(x), HEADS, WIDTH // HEADS).transpose(0, 1)


def bits(values, count, dtype):
    return ((values[None] >> torch.arange(count).view(-1, *[1] * values.dim())) & 1).to(dtype)


class Diagonals(torch.autograd.Function):
    """From scores by distance to scores by position, as a view. A gather would be most of a step's time."""

    @staticmethod
    def view(x):
        count, rows, width = x.shape
        return x.as_strided((count, rows, width - rows + 1), (rows * width, width - 1, 1), x.storage_offset() + rows - 1)

    @staticmethod
    def forward(context, x):
        context.shape = x.shape
        return Diagonals.view(x)

    @staticmethod
    def backward(context, gradient):
        whole = gradient.new_zeros(context.shape)
        Diagonals.view(whole).copy_(gradient)
        return whole


class Network:
    def __init__(self, base):
        self.dtype = dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        self.base = load_file(base / "model.safetensors")
        distance, middle = np.arange(-FARTHEST, FARTHEST + 1).clip(1 - LONGEST, LONGEST - 1), SPAN // 2
        far = np.ceil(np.log(np.maximum(abs(distance), 1) / middle) / np.log((LONGEST - 1) / middle) * (middle - 1)) + middle
        buckets = np.clip(np.where(abs(distance) <= middle, distance, far * np.sign(distance)) + SPAN, 0, 2 * SPAN - 1)
        positions = norm(self.base["deberta.encoder.rel_embeddings.weight"], self.base, "deberta.encoder.LayerNorm")
        # Positions keep the publisher's projections, so they are worked out once.
        project = lambda at, role: heads(dense(positions, self.base, f"{PREFIX}{at}.attention.self.{role}_proj"))[:, buckets]
        self.position_keys = [project(at, "key").flip(1).to(dtype) for at in range(LAYERS)]
        self.position_queries = [(project(at, "query") * SCALE).to(dtype) for at in range(LAYERS)]

    def initial(self):
        """All that is trained. Names without the prefix are ours alone."""
        links = torch.zeros(LAYERS, HEADS, LINKS)
        # A start that sends some heads to the same word, to its neighbours and to the row in focus.
        for head, kinds in enumerate([[0, 1, 2], [3, 9], [6, 7, 10]]):
            links[3:, head, kinds] = 1.5
        return {
            **{name: value.clone() for name, value in self.base.items() if name.startswith(PREFIX)},
            "features": torch.zeros(FEATURES, WIDTH),
            "late_features": torch.zeros(FEATURES, WIDTH),
            "links": links,
            "groups": torch.zeros(LAYERS, HEADS, GROUPS),
            "head.weight": torch.zeros(1, WIDTH),
            "head.bias": torch.full([1], -4.0),
        }

    def scores(self, at, query, key, offset):
        """`query` starts `offset` places after `key` does."""
        rows, columns = query.shape[1], key.shape[1]
        first, last = offset - columns + 1, offset + rows - 1
        keys = self.position_keys[at][:, FARTHEST - last : FARTHEST - first + 1]
        queries = self.position_queries[at][:, FARTHEST + first : FARTHEST + last + 1]
        from_content = Diagonals.apply(query @ keys.transpose(1, 2))
        from_position = Diagonals.apply(key @ queries.transpose(1, 2)).transpose(1, 2)
        return query @ key.transpose(1, 2) + from_content + from_position

    def attend(self, at, weights, lesson, queries, keys, values):
        """Each of the last three has the context's heads first, then each draft's."""
        groups, links = lesson
        scores = self.scores(at, queries[0], keys[0], 0)
        yield (scores + (weights["groups"][at] @ groups).view_as(scores)).softmax(-1) @ values[0]
        for own, linked in enumerate(links, 1):
            scores = self.scores(at, queries[own], torch.cat([keys[0], keys[own]], 1), keys[0].shape[1])
            attention = (scores + (weights["links"][at] @ linked).view_as(scores)).softmax(-1)
            yield attention @ torch.cat([values[0], values[own]], 1)

    def linked(self, lesson):
        context = lesson["context"]
        numbers = torch.tensor(context["groups"])[:, context["words"]]
        groups = (numbers[:, :, None] == numbers[:, None]).to(self.dtype).flatten(1)
        return groups, [bits(links_of(context, draft), LINKS, self.dtype).flatten(1) for draft in lesson["drafts"]]

    def __call__(self, weights, lessons):
        """For each draft of each lesson in turn, a logit for each of its pieces."""
        sides = [side for lesson in lessons for side in [lesson["context"], *lesson["drafts"]]]
        sizes = [len(side["ids"]) for side in sides]
        # The dense layers are compiled anew for each length, so there are few lengths.
        padding = [0] * (-sum(sizes) % 64)
        ids = torch.tensor([one for side in sides for one in side["ids"]] + padding)
        features = torch.tensor([side["features"][at] for side in sides for at in side["words"]] + padding)
        features, linked = bits(features, FEATURES, self.dtype).T, [self.linked(lesson) for lesson in lessons]

        x = norm(self.base["deberta.embeddings.word_embeddings.weight"][ids], self.base, "deberta.embeddings.LayerNorm")
        x = x.to(self.dtype) + features @ weights["features"]
        for at in range(LAYERS):
            name = f"{PREFIX}{at}"
            if at == LATE_LAYER:
                x = x + features @ weights["late_features"]
            query, key, value = (dense(x, weights, f"{name}.attention.self.{role}_proj") for role in ["query", "key", "value"])
            split = [[heads(one) for one in all.split([*sizes, len(padding)])] for all in [query * SCALE, key, value]]
            mixed = []
            for lesson in linked:
                mixed += list(self.attend(at, weights, lesson, *(one[len(mixed) :] for one in split)))
            mixed = torch.cat([one.transpose(0, 1) for one in [*mixed, split[2][-1]]]).flatten(1)
            x = norm(x + dense(mixed, weights, f"{name}.attention.output.dense"), weights, f"{name}.attention.output.LayerNorm")
            wide = F.gelu(dense(x, weights, f"{name}.intermediate.dense"))
            x = norm(x + dense(wide, weights, f"{name}.output.dense"), weights, f"{name}.output.LayerNorm")
        logits = F.linear(x.float(), weights["head.weight"].float(), weights["head.bias"].float())[:, 0]
        return [own for own, side in zip(logits.split([*sizes, len(padding)]), sides) if "links" in side]


def links_of(context, draft):
    """From links between words to links between their pieces."""
    words = np.frombuffer(zlib.decompress(base64.b64decode(draft["links"])), np.uint16).reshape(len(draft["features"]), -1)
    columns = context["words"] + [len(context["features"]) + at for at in draft["words"]]
    return torch.from_numpy(words[draft["words"]][:, columns].astype(np.int32))
