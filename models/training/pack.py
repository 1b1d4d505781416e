"""Writes a checkpoint as a delta: what training added to the publisher's weights, and the weights that are ours alone.

    python models/training/pack.py BASE CHECKPOINT models/judge.delta
"""

import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

BLOCK = 32


def in_four_bits(delta):
    blocks = delta.reshape(-1, BLOCK)
    step = (blocks.abs().amax(1, keepdim=True) / 7.5).half().clamp(min=1e-7)
    high, low = (blocks / step.float() + 7.5).round().clamp(0, 15).to(torch.uint8).chunk(2, 1)
    return high * 16 + low, step


base, tensors = load_file(Path(sys.argv[1]) / "model.safetensors"), {}
for name, weight in torch.load(sys.argv[2])["weights"].items():
    if name not in base:
        tensors[f"ours.{name}"] = weight.clone()
    elif weight.dim() == 1:
        tensors[f"{name}.delta"] = (weight - base[name]).half()
    else:
        tensors[f"{name}.delta"], tensors[f"{name}.step"] = in_four_bits(weight - base[name])
save_file(tensors, sys.argv[3])
