"""Scores checkpoints on the held-out requests, with no gate, at the threshold that passes nine true drafts in ten.

    python models/training/curve.py BASE FOLDER/held-out.jsonl FOLDER/minute-*.pt
"""

import json
import sys
from pathlib import Path

import torch
from network import Network

PASSED, BATCH = 0.9, 3

network = Network(Path(sys.argv[1]))
lessons = [json.loads(line)["lessons"][0][0] for line in open(sys.argv[2])]
print(f"{len(lessons)} requests. Slips stopped, of those whose true twin passes:")
for path in sys.argv[3:]:
    weights = {name: value.to(network.dtype) for name, value in torch.load(path)["weights"].items()}
    with torch.inference_mode():
        logits = [own for at in range(0, len(lessons), BATCH) for own in network(weights, lessons[at : at + BATCH])]
    doubts = iter(float(own.logsumexp(0)) for own in logits)
    scored = [[(draft.get("hard"), next(doubts)) for draft in lesson["drafts"]] for lesson in lessons]
    threshold = torch.tensor([drafts[0][1] for drafts in scored]).quantile(PASSED)
    shares = []
    for is_prose in [False, True]:
        passed = [drafts for lesson, drafts in zip(lessons, scored) if lesson["isProse"] == is_prose and drafts[0][1] <= threshold]
        for is_hard in [True, False]:
            stopped = [doubt > threshold for drafts in passed for hard, doubt in drafts[1:] if hard == is_hard]
            share = f"{sum(stopped) / len(stopped):.1%}" if stopped else "none to count"
            shares.append(f"{'passages' if is_prose else 'rows'} {'hard' if is_hard else 'soft'} {share}")
    print(f"{Path(path).stem}: {', '.join(shares)}", flush=True)
