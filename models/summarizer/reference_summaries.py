"""Exports the models under test into a folder, and writes what PyTorch makes of its texts.json."""

import json
import sys
from pathlib import Path

from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from export import export, quantize
from tiny_models import save_tiny_bart, save_tiny_t5


def summarize(source: str, texts: list[str]) -> list[str]:
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForSeq2SeqLM.from_pretrained(source)
    task = dict((model.config.task_specific_params or {}).get("summarization", {}))
    prefix = task.pop("prefix", "")
    summaries = []
    for text in texts:
        inputs = tokenizer(
            prefix + text, truncation=True, return_token_type_ids=False, return_tensors="pt"
        )
        [tokens] = model.generate(**inputs, **{**task, "num_beams": 1, "do_sample": False})
        summary = tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=True
        )
        summaries.append(summary.strip())
    return summaries


def main(folder: Path) -> None:
    texts = json.loads((folder / "texts.json").read_text(encoding="utf-8"))
    save_tiny_bart(folder / "saved-bart")
    save_tiny_t5(folder / "saved-t5")
    sources = {
        "flan-t5-small": "google/flan-t5-small",
        "tiny-bart": str(folder / "saved-bart"),
        "tiny-t5": str(folder / "saved-t5"),
    }
    for name, source in sources.items():
        export(source, folder / name)
    quantize(folder / "flan-t5-small")
    summaries = {name: summarize(source, texts) for name, source in sources.items()}
    (folder / "summaries.json").write_text(json.dumps(summaries))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
