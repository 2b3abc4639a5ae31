"""Writes how the model does on the held-out sites, which is what thresholds are chosen by."""

import json
from collections import defaultdict
from collections.abc import Iterator

import torch
from calibrate import Staging
from dataset import Dump, Example
from objective import BODY, CATEGORIES, KEPT, NOISE, WALL_RECIPES
from stage import Settings
from torch import Tensor

THRESHOLDS = torch.tensor([0.5, 0.65, 0.75, 0.9])
BODY_THRESHOLDS = torch.tensor([0.4, 0.5, 0.6, 0.7])
WORST_ERRORS = 50
ERRORS_OF = ("extracted", "mixed", "authored", "text", "html", "sent", "cues", "injected")


def groups_of(example: Example) -> list[str]:
    if example.recipe == "authored":
        return ["authored", f"authored: {'short' if 'short' in example.set else example.set}"]
    if example.recipe == "extracted":
        return ["extracted", f"extracted: {example.set}"]
    if example.recipe not in ("text", "html"):
        return [example.recipe]
    if example.type != "article":
        return [f"pages: {example.type}"]
    language = example.lang if example.lang in ("en", "de") else "other"
    return [f"{example.recipe}: articles, {name}" for name in (language, example.set, "all")]


def measures(dump: Dump, examples: list[Example], outputs: dict[str, Tensor]) -> Iterator[str]:
    words, noise = dump.words + 1, dump.share(*NOISE)
    content, own, body = (words * dump.share(*labels) for labels in (KEPT, ["own"], BODY))
    judged = content + words * (noise + dump.share("doubtful"))
    by_group: dict[str, list[Tensor]] = defaultdict(list)
    for example in examples:
        rows = example.rows
        gone = (outputs["noise"][rows, None].sigmoid() >= THRESHOLDS).float()
        precious = (own if example.recipe == "mixed" else content)[rows]
        lost = precious @ gone
        away = torch.maximum(outputs["noise"][rows], outputs["outside"][rows])
        in_body = (away[:, None].sigmoid() < BODY_THRESHOLDS).float()
        found = body[rows] @ in_body
        figures = [lost, precious.sum().expand_as(lost), noise[rows] @ gone / noise[rows].sum()]
        figures += [lost > 0, found / (judged[rows] @ in_body), found / body[rows].sum()]
        for group in groups_of(example):
            by_group[group].append(torch.stack(figures))

    yield f"In percent, at {THRESHOLDS.numpy()}: words of content lost, sentences of noise removed,"
    yield f"and documents that lose content. Then the body's F1 at {BODY_THRESHOLDS.numpy()}."
    for group, members in sorted(by_group.items()):
        lost, total, removed, touched, precision, found = torch.stack(members).nanmean(0)
        columns = zip(100 * lost / total, 100 * removed, 100 * touched, strict=True)
        cells = " | ".join(f"{a:5.2f} {b:4.1f} {c:4.1f}" for a, b, c in columns)
        f1 = " ".join(f"{value:.3f}" for value in 2 * precision * found / (precision + found))
        yield f"{group:28}{len(members):5} {cells} | {f1}"


def other_outputs(
    dump: Dump, examples: list[Example], outputs: dict[str, Tensor], staging: Staging
) -> Iterator[str]:
    for is_wall in (True, False):
        chosen = [e for e in examples if (e.recipe in WALL_RECIPES) == is_wall]
        starts = [each.start for each in chosen if each.recipe != "notice"]
        named = (outputs["wall"][starts] > 0).float().mean()
        yield f"Taken for a wall, of {len(starts)} {'walls' if is_wall else 'others'}: {named:.4f}"
    strays = dump.share("offTopic")
    found, missed, alarms = 0.0, 0.0, []
    for each in (e for e in examples if e.recipe in ("injected", "strewn", "extracted", "mixed")):
        passes = outputs["offTopic"][each.rows] > 1.1
        is_flagged = passes & staging.has_enough(passes, dump.words[each.rows], len(passes))
        found += float(strays[each.rows][is_flagged].sum())
        missed += float(strays[each.rows][~is_flagged].sum())
        alarms += [bool(is_flagged.any())] * (each.recipe in ("extracted", "mixed"))
    shares = f"{found / (found + missed):.3f} found, {sum(alarms) / len(alarms):.4f} alarmed"
    yield f"Off-topic sentences: {shares}"
    real = (each.rows for each in examples if each.recipe == "extracted")
    rows = torch.cat([torch.arange(each.start, each.stop) for each in real])
    truth = torch.stack([dump.share(name)[rows] for name in CATEGORIES], dim=1)
    guesses = torch.stack([outputs[name][rows] for name in CATEGORIES], dim=1).argmax(1)
    is_found = (truth.sum(1) > 0.5) & (outputs["noise"][rows] > 1)
    right = (guesses == truth.argmax(1))[is_found].float().mean()
    yield f"Findings in extracted articles with the right category: {right:.3f}"


def errors(dump: Dump, texts: list[str], examples: list[Example], costs: Tensor) -> Iterator[str]:
    """The costliest sentence of each of the costliest examples."""
    for example in sorted(examples, key=lambda each: -costs[each.rows].sum())[:WORST_ERRORS]:
        row = example.start + int(costs[example.rows].argmax())
        about = f"{example.set} {example.site[:24]} {row - example.start}/{sum(example.lengths)}"
        if costs[row] > 0:
            text = texts[dump.sentence_ids[row]][:130]
            yield f"{costs[example.rows].sum():5.1f} {about}: {text!r}"


def encoded_shares(dump: Dump, examples: list[Example], is_encoded: Tensor) -> Iterator[str]:
    for recipe in ("html", "text", "extracted", "authored"):
        chosen = [each.rows for each in examples if each.recipe == recipe]
        encoded = sum(float(dump.words[rows][is_encoded[rows]].sum()) for rows in chosen)
        share = encoded / sum(float(dump.words[rows].sum()) for rows in chosen)
        yield f"Words that the encoder reads, in {recipe}: {share:.3f}"


def main() -> None:
    settings = Settings()
    dump = Dump(settings.path("features"))
    examples = [each for each in dump.examples if each.held_out]
    rows, held_out, is_encoded = torch.load(settings.path("calibrated") / "held-out.pt")
    logits = torch.zeros(len(dump.words), len(dump.outputs)).index_copy_(0, rows, held_out)
    outputs = dict(zip(dump.outputs, logits.T, strict=True))
    staging = Staging(**json.loads(settings.path("staging").read_text()))
    lines = [*measures(dump, examples, outputs), *other_outputs(dump, examples, outputs, staging)]
    lines += encoded_shares(dump, examples, is_encoded)

    scores, texts = outputs["noise"].sigmoid(), dump.texts()
    deleted = (scores >= 0.75) * (dump.words + 3) * scores
    lost, own = deleted * dump.share(*KEPT), deleted * dump.share("own")
    left = (scores < 0.75) * dump.share(*NOISE) * (1 - scores)
    for recipe in ERRORS_OF:
        alike = [each for each in examples if each.recipe == recipe]
        costs = {"Content that is deleted": own if recipe == "mixed" else lost, "Noise left": left}
        for title, cost in costs.items():
            lines += [f"\n{title}: {recipe}", *errors(dump, texts, alike, cost)]
    (settings.path("output") / "report.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
