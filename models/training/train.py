"""Trains the judge on what export.ts wrote, until its minutes are spent. Run again, it goes on from its checkpoint.

Each core has a process of its own, and all update one set of weights without waiting for each other.
"""

import argparse
import json
import os
import random
import time
from pathlib import Path

import torch
import torch.multiprocessing as multiprocessing
import torch.nn.functional as F
from network import PREFIX, Network

RATES = {"links": 2e-2, "groups": 2e-2, "features": 2e-3, "late_features": 2e-3, "head.weight": 1e-3, "head.bias": 1e-3}
RATE, WARM_STEPS, PASSES_A_STEP, PIECES_A_PASS, LONGEST_LESSON = 1e-4, 40, 3, 450, 1300
# The rest of a slip's sentence is usually right, which teaches the model to mark the slip's own words.
UNKNOWN_WEIGHT = 0.1


class Lessons:
    """Gives the least taught request next, so that requests which arrive during training catch up."""

    def __init__(self, path, share, shares, visits):
        self.file, self.share, self.shares, self.visits, self.offsets = open(path, "rb"), share, shares, visits, []
        self.end = 0

    def next(self):
        self.file.seek(self.end)
        while (line := self.file.readline()).endswith(b"\n"):
            self.offsets.append(self.end)
            self.end += len(line)
        # Not always the very least, or a late batch from one writer would be taught by itself.
        at = min(random.choices(range(self.share, len(self.offsets), self.shares), k=6), key=lambda one: int(self.visits[one]))
        self.file.seek(self.offsets[at])
        lessons = json.loads(self.file.readline())["lessons"]
        self.visits[at] += 1
        return lessons[int(self.visits[at]) % len(lessons)]


def size_of(lesson):
    return sum(len(side["ids"]) for side in [lesson["context"], *lesson["drafts"]])


def loss_of(logits, draft):
    """No right word is doubted, and some word of each slip is."""
    labels = torch.tensor(draft["labels"])[draft["words"]]
    loss = UNKNOWN_WEIGHT * F.softplus(logits[labels < 0]).sum() / max(1, int((labels < 0).sum())) ** 0.5
    if (labels == 0).any():
        loss = loss + F.softplus(logits[labels == 0].logsumexp(0)) * (1 if labels.any() else 2)
    for slip in labels[labels > 0].unique():
        loss = loss + F.softplus(-logits[labels == slip].logsumexp(0))
    return loss


def work(share, options, network, state):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    random.seed(share + int(state["steps"]))
    lessons = Lessons(options.folder / "lessons.jsonl", share, options.cores, state["visits"])
    masters = state["weights"]
    weights = {name: value.to(network.dtype, copy=True).requires_grad_() for name, value in masters.items()}
    groups = [{"params": [masters[name] for name in masters if name.startswith(PREFIX)], "full": RATE}]
    groups += [{"params": [masters[name]], "full": rate} for name, rate in RATES.items()]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, weight_decay=0, fused=True)
    for name, value in masters.items():
        value.grad = torch.zeros_like(value)
        optimizer.state[value] = {"step": state["steps"].clone(), "exp_avg": state["mean"][name], "exp_avg_sq": state["square"][name]}
    while (left := 1 - float(state["seconds"]) / 60 / options.minutes) > 0 and os.getppid() == options.parent:
        for _ in range(PASSES_A_STEP):
            batch = []
            while sum(map(size_of, batch)) < PIECES_A_PASS:
                batch += [lesson for lesson in lessons.next() if lesson["drafts"] and size_of(lesson) <= LONGEST_LESSON]
            drafts = [draft for lesson in batch for draft in lesson["drafts"]]
            loss = sum(map(loss_of, network(weights, batch), drafts))
            loss.backward()
            state["totals"] += torch.tensor([loss.item(), len(drafts), sum(map(size_of, batch))])
        for name, value in weights.items():
            masters[name].grad.copy_(value.grad)
            value.grad = None
        torch.nn.utils.clip_grad_norm_(masters.values(), 1.0, error_if_nonfinite=True)
        state["steps"] += 1
        for group in optimizer.param_groups:
            group["lr"] = group["full"] * min(float(state["steps"]) / WARM_STEPS, 1, left * 1.5)
        optimizer.step()
        with torch.no_grad():
            for name, value in weights.items():
                value.copy_(masters[name])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=90)
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    options = parser.parse_args()
    options.parent = os.getpid()
    torch.set_num_threads(1)
    network = Network(options.base)
    checkpoint = options.folder / "checkpoint.pt"
    if checkpoint.exists():
        state = torch.load(checkpoint)
    else:
        weights = network.initial()
        zeros = lambda: {name: torch.zeros_like(value) for name, value in weights.items()}
        counts = {"steps": torch.zeros([]), "seconds": torch.zeros([]), "totals": torch.zeros(3).double()}
        state = {"weights": weights, "mean": zeros(), "square": zeros(), "visits": torch.zeros(100_000), **counts}
    for part in state.values():
        for value in part.values() if isinstance(part, dict) else [part]:
            value.share_memory_()
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=work, args=(share, options, network, state)) for share in range(options.cores)]
    for worker in workers:
        worker.start()
    while any(worker.is_alive() for worker in workers):
        before, started = state["totals"].clone(), time.time()
        workers[0].join(60)
        state["seconds"] += time.time() - started
        loss, drafts, pieces = (state["totals"] - before).tolist()
        minute, requests = round(float(state["seconds"]) / 60), int(state["visits"].count_nonzero())
        print(f"minute {minute}: {requests} requests, {state['totals'][1]:.0f} drafts, loss {loss / max(drafts, 1):.3f}, {pieces / 60:.0f} pieces a second", flush=True)
        if any(worker.exitcode for worker in workers):
            raise SystemExit("A worker failed. The checkpoint is as it was.")
        torch.save(state, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        if minute % 5 == 0 or not workers[0].is_alive():
            torch.save({"weights": state["weights"]}, options.folder / f"minute-{minute}.pt")
        if not workers[0].is_alive():
            workers[-1].join()


if __name__ == "__main__":
    main()
