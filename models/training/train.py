"""Trains the context model on the dumped features, calibrates it, and writes it as ONNX."""

import argparse
import math
import multiprocessing
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch
from dataset import EMBEDDING_SIZE, ROWS_A_BATCH, Dump, Example, group_by_length
from network import OUTPUTS, Committee, ContextModel, Inputs, export, write_contract
from objective import Objective
from report import print_calibration, print_errors, print_measures, print_roles
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

TERM_BUCKETS = 2**15
# A class word that fewer sites use would only name those sites.
FEWEST_SITES = 10


def describe_inputs(dump: Dump, examples: list[Example], hidden: list[str]) -> Inputs:
    names = dump.feature_names
    features, embeddings = dump.features[::17], dump.embeddings[::7, -EMBEDDING_SIZE:].float()
    is_term = torch.tensor(["Term" in name for name in names])
    is_hidden = torch.tensor(
        [any(name in dump.groups.get(g, ()) for g in hidden) for name in names]
    )
    scale = ~(is_term | is_hidden) / features.std(0).clamp(min=0.2)

    terms: dict[str, set[int]] = defaultdict(set)
    for example in examples:
        if example.recipe == "html" and "markup" not in hidden:
            terms[example.site].update(
                torch.unique(dump.features[example.rows][:, is_term].long()).tolist()
            )
    sites = Counter(term for own in terms.values() for term in own if term)
    known = sorted(term for term, count in sites.items() if count >= FEWEST_SITES)
    term_rows = torch.zeros(TERM_BUCKETS, dtype=torch.int32)
    term_rows[known] = torch.arange(1, len(known) + 1, dtype=torch.int32)

    embedding_scale = 0.7 * ("embedding" not in hidden) / embeddings.std(0)
    markup = dump.groups["markup"]
    mean = features.mean(0)
    return Inputs(names, markup, mean, scale, embeddings.mean(0), embedding_scale, term_rows)


def fit(
    model: ContextModel, dump: Dump, objective: Objective, groups: list[list[range]], rate: float
) -> None:
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.15, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, total_steps=len(groups), pct_start=0.05, final_div_factor=1
    )
    decay = 1 - 15 / max(len(groups), 15)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(decay))  # type: ignore[no-untyped-call]
    losses: list[float] = []
    start, stride = time.monotonic(), math.ceil(len(groups) / 20)
    for group in groups:
        batch = dump.batch(group)
        loss = objective.loss(batch, *model(batch.named, batch.embeddings, batch.present))
        optimizer.zero_grad()
        (loss / ROWS_A_BATCH).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        average.update_parameters(model)
        losses.append(loss.item() / ROWS_A_BATCH)
        if len(losses) % stride == 0:
            progress = f"step {len(losses)} of {len(groups)}, {time.monotonic() - start:.0f} s"
            print(f"{progress}: {np.mean(losses[-stride:]):.4f}", flush=True)
    model.load_state_dict(average.module.state_dict())


@torch.no_grad()
def predict(model: Committee, dump: Dump, examples: list[Example]) -> Tensor:
    model.eval()
    logits = torch.zeros(len(dump.words), len(OUTPUTS))
    for group in group_by_length(examples, np.random.default_rng(0)):
        batch = dump.batch(group)
        outputs = model.judge(batch.named, batch.embeddings, batch.present)
        logits[batch.rows[batch.present]] = outputs[batch.present]
    return logits


def calibrate(logits: Tensor, truth: Tensor, weights: Tensor) -> tuple[float, float]:
    """Platt scaling by Newton's method."""
    design = torch.stack([logits, torch.ones_like(logits)], dim=1).double()
    line = torch.zeros(2).double()
    for _ in range(25):
        predicted = (design @ line).sigmoid()
        curvature = design.T @ (design * (weights * predicted * (1 - predicted))[:, None])
        line -= torch.linalg.solve(curvature, design.T @ (weights * (predicted - truth)))
    slope, shift = line.tolist()
    loss = cross_entropy(slope * logits + shift, truth, weights, reduction="sum") / weights.sum()
    print(f"Calibration: slope {slope:.3f}, shift {shift:.3f}, held-out loss {loss:.4f}")
    return slope, shift


def assess(model: Committee, dump: Dump, objective: Objective, examples: list[Example]) -> None:
    """Calibrates the model on held-out examples, and reports on them."""
    rows = torch.cat([torch.arange(each.rows.start, each.rows.stop) for each in examples])
    logits = predict(model, dump, examples)
    heads = [
        (objective.noise, objective.noise_weight),
        (objective.outside, objective.outside_weight),
    ]
    for i, (truth, weights) in enumerate(heads):
        model.slope[i], model.shift[i] = calibrate(logits[rows, i], truth[rows], weights[rows])
    logits = logits * model.slope + model.shift
    print_measures(dump, examples, logits)
    print_roles(objective, rows, logits)
    scores = logits[:, 0].sigmoid()
    print_calibration(scores[rows], objective.noise[rows], objective.noise_weight[rows])
    deleted = (scores > 0.75) * objective.is_kept * objective.noise_weight
    print_errors(dump, examples, deleted, "Content that is deleted")
    left = (scores < 0.75) * objective.is_noise * objective.noise_weight
    print_errors(dump, examples, left, "Noise that stays")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--features", type=Path, default=Path(".cache/training/features"))
    parser.add_argument("--output", type=Path, default=Path("models/context.onnx"))
    parser.add_argument("--steps", type=int, default=9000)
    parser.add_argument("--rate", type=float, default=5e-3, help="the highest learning rate")
    parser.add_argument("--start", type=Path, help="the .pt of an earlier run on the same pages")
    parser.add_argument("--members", type=int, default=2, help="each takes a core")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hide", nargs="+", default=[], help="groups of inputs, or embedding")
    parser.add_argument("--skip", nargs="+", default=[], help="sets to leave out, by a prefix")
    parser.add_argument("--languages", nargs="+", help="the only ones to train on")
    options = parser.parse_args()
    # With one thread the sums come in one order, so a seed gives the same model again.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    dump = Dump(options.features)
    examples = [
        each
        for each in dump.examples
        if not each.held_out
        and not each.set.startswith(tuple(options.skip))
        and each.lang in (options.languages or [each.lang])
    ]
    objective, inputs = Objective(dump), describe_inputs(dump, examples, options.hide)

    def train_member(seed: int, model: ContextModel) -> None:
        torch.manual_seed(seed)
        random = np.random.default_rng(seed)
        groups: list[list[range]] = []
        while len(groups) < options.steps:
            groups += group_by_length(examples, random)
        fit(model, dump, objective, groups[: options.steps], options.rate)

    torch.manual_seed(options.seed)
    members = [ContextModel(inputs).share_memory() for _ in range(options.members)]
    model = Committee(members)
    if options.start:
        model.load_state_dict(torch.load(options.start))
    # Forked processes share the dump, and write their weights where this one reads them.
    fork = multiprocessing.get_context("fork")
    jobs = [
        fork.Process(target=train_member, args=each) for each in enumerate(members, options.seed)
    ]
    for job in jobs:
        job.start()
    for job in jobs:
        job.join()
    if any(job.exitcode for job in jobs):
        raise SystemExit("Training failed, so no model was written.")

    torch.save(model.state_dict(), options.features.parent / f"{options.output.stem}.pt")
    assess(model, dump, objective, [each for each in dump.examples if each.held_out])
    export(model, options.output)
    write_contract(options.output, dump.feature_names, dump.fingerprint)


if __name__ == "__main__":
    main()
