"""Trains the context model on the dumped features, calibrates it, and writes it as ONNX."""

import argparse
import math
from pathlib import Path

import numpy as np
import torch
from dataset import Dump, Window, group_by_length, rows_by_example
from network import ContextModel, export, write_contract
from report import print_calibration, print_recipes
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import pad
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

OTHER_PAGE_TYPES = ("service", "forum", "documentation", "listing", "product", "collection")
RMD_FEATURES = ("rmd", "mdIn")


def weigh_rows(dump: Dump) -> Tensor:
    """Long sentences count for more and long documents for less, as in the per-page measure."""
    weights = (dump.words.clamp(max=60) + 3) ** 0.8 * (dump.content + dump.noise)
    for (recipe, _), rows in rows_by_example(dump.windows).items():
        weights[rows] /= (weights[rows].sum() + 150) ** 0.6
        if recipe in OTHER_PAGE_TYPES:
            # Their content looks like an article's comments and teasers, and must survive anyway.
            weights[rows] *= 1 + 2 * dump.content[rows]
    return weights / weights.mean()


def noise_share(dump: Dump) -> Tensor:
    """A sentence that mixes the two is noise only if very little of it is content."""
    return dump.noise / (dump.noise + 3 * dump.content).clamp(min=1e-6)


def create_model(dump: Dump, left_out: tuple[str, ...]) -> ContextModel:
    samples = [dump.features[::17], dump.embeddings[::7]]
    mean = torch.cat([sample.mean(0) for sample in samples])
    scale = torch.cat([1 / samples[0].std(0).clamp(min=0.2), 0.7 / samples[1].std(0)])
    for name in left_out:
        scale[dump.feature_names.index(name)] = 0
    return ContextModel(mean, scale)


def headline_loss(logits: Tensor, is_headline: Tensor, present: Tensor) -> Tensor:
    """One choice a window: one of its sentences, or none, whose logit is zero."""
    is_headline = is_headline & present
    has_one = is_headline.any(1)
    choices = pad(logits.masked_fill(~present, -1e4), (0, 1)).log_softmax(1)
    right = torch.cat([is_headline, ~has_one[:, None]], dim=1)
    losses = -choices.masked_fill(~right, -1e4).logsumexp(1)
    # Some pages have a headline that their data does not name, so "none" counts for less.
    return (losses * torch.where(has_one, 4.0, 0.6)).sum()


def fit(model: ContextModel, dump: Dump, weights: Tensor, epochs: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    windows = [window for window in dump.windows if not window.held_out]
    groups = [group for _ in range(epochs) for group in group_by_length(windows, random)]
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.25, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 3e-3, total_steps=len(groups), pct_start=0.05, final_div_factor=1
    )
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.998))  # type: ignore[no-untyped-call]
    truth = noise_share(dump)
    losses: list[float] = []
    for group in groups:
        batch = dump.batch(group)
        logits = model(batch.inputs, batch.present)
        weight, noise = weights[batch.rows] * batch.present, truth[batch.rows]
        loss = cross_entropy(logits[..., 0], noise, weight, reduction="sum")
        kind_weight = 0.2 * (weight * noise)[..., None]
        loss += cross_entropy(
            logits[..., 1:3], dump.kinds[batch.rows], kind_weight, reduction="sum"
        )
        loss += headline_loss(logits[..., 3], dump.headline[batch.rows] > 0.5, batch.present)
        optimizer.zero_grad()
        (loss / 4096).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        average.update_parameters(model)
        losses.append(loss.item() / 4096)
        if len(losses) % math.ceil(len(groups) / epochs) == 0:
            print(f"step {len(losses)} of {len(groups)}: {np.mean(losses[-500:]):.4f}", flush=True)
    model.load_state_dict(average.module.state_dict())


@torch.no_grad()
def predict(model: ContextModel, dump: Dump, windows: list[Window]) -> Tensor:
    model.eval()
    logits = torch.zeros(len(dump.words))
    for group in group_by_length(windows, np.random.default_rng(0)):
        batch = dump.batch(group)
        logits[batch.rows[batch.present]] = model(batch.inputs, batch.present)[batch.present][:, 0]
    return logits


@torch.no_grad()
def calibrate(model: ContextModel, logits: Tensor, truth: Tensor, weights: Tensor) -> None:
    """Platt scaling by Newton's method, folded into the last layer."""
    design = torch.stack([logits, torch.ones_like(logits)], dim=1).double()
    line = torch.zeros(2).double()
    for _ in range(25):
        predicted = (design @ line).sigmoid()
        curvature = design.T @ (design * (weights * predicted * (1 - predicted))[:, None])
        line -= torch.linalg.solve(curvature, design.T @ (weights * (predicted - truth)))
    slope, shift = line.tolist()
    loss = cross_entropy(slope * logits + shift, truth, weights, reduction="sum") / weights.sum()
    print(f"Calibration: slope {slope:.3f}, shift {shift:.3f}, held-out loss {loss:.4f}")
    model.output.weight[0] *= slope
    model.output.bias[0] = model.output.bias[0] * slope + shift


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--features", type=Path, default=Path(".cache/training"))
    parser.add_argument("--output", type=Path, default=Path("models/context.onnx"))
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without-rmd", action="store_true", help="hide RMD and MD_in")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    # With one thread the sums come in one order, so a seed gives the same model again.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    dump = Dump(options.features)
    weights = weigh_rows(dump)
    model = create_model(dump, RMD_FEATURES if options.without_rmd else ())
    fit(model, dump, weights, options.epochs, options.seed)

    held_out = [window for window in dump.windows if window.held_out]
    rows = torch.cat(list(rows_by_example(held_out).values()))
    truth = noise_share(dump)[rows]
    calibrate(model, predict(model, dump, held_out)[rows], truth, weights[rows])
    scores = predict(model, dump, held_out).sigmoid()
    print_recipes(dump, held_out, scores)
    print_calibration(scores[rows], truth, weights[rows])
    export(model, options.output)
    write_contract(options.output, dump.feature_names, dump.fingerprint)


if __name__ == "__main__":
    main()
