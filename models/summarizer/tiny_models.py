"""Summarizers with random weights, for tests. Run as a script, it writes the tests' T5."""

import sys
from pathlib import Path
from string import ascii_lowercase, digits, punctuation
from tempfile import TemporaryDirectory

import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    PreTrainedTokenizerFast,
    T5Config,
    T5ForConditionalGeneration,
)

from export import export

SPECIAL_TOKENS = ["<pad>", "</s>", "<s>", "<unk>"]
PAD, END, START = 0, 1, 2
LETTERS = ascii_lowercase + digits
VOCABULARY = [*SPECIAL_TOKENS, *LETTERS, *(f"##{letter}" for letter in LETTERS), *punctuation]
INPUT_TOKENS = 1024


def save_tiny_t5(folder: Path) -> None:
    torch.manual_seed(0)
    task = {"prefix": "summarize: ", "min_length": 12, "max_length": 40, "no_repeat_ngram_size": 2}
    config = T5Config(
        vocab_size=len(VOCABULARY),
        d_model=16,
        d_kv=8,
        d_ff=32,
        num_layers=1,
        num_heads=2,
        initializer_factor=2.0,
        tie_word_embeddings=False,
        decoder_start_token_id=PAD,
        task_specific_params={"summarization": task},
    )
    T5ForConditionalGeneration(config).save_pretrained(folder)
    save_tokenizer(folder, "$A </s>")


def save_tiny_bart(folder: Path) -> None:
    """Its generation config uses the rules that T5's does not."""
    torch.manual_seed(0)
    config = BartConfig(
        vocab_size=len(VOCABULARY),
        d_model=32,
        encoder_layers=1,
        decoder_layers=2,
        encoder_attention_heads=4,
        decoder_attention_heads=4,
        encoder_ffn_dim=32,
        decoder_ffn_dim=32,
        max_position_embeddings=INPUT_TOKENS,
        init_std=0.4,
        pad_token_id=PAD,
        bos_token_id=START,
        eos_token_id=END,
        decoder_start_token_id=END,
        forced_eos_token_id=END,
    )
    model = BartForConditionalGeneration(config)
    # Makes some summaries end before the limit.
    model.final_logits_bias[0, END] = 3
    model.generation_config.update(
        forced_bos_token_id=START,
        min_length=10,
        max_length=24,
        no_repeat_ngram_size=3,
        repetition_penalty=1.5,
        suppress_tokens=list(range(10, 30)),
        bad_words_ids=[[token, token] for token in range(30, len(VOCABULARY))],
    )
    model.save_pretrained(folder)
    save_tokenizer(folder, "<s> $A </s>")


def save_tokenizer(folder: Path, template: str) -> None:
    ids = {token: index for index, token in enumerate(VOCABULARY)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="<unk>"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.TemplateProcessing(
        single=template, special_tokens=[("<s>", START), ("</s>", END)]
    )
    tokenizer.decoder = decoders.WordPiece()
    names = dict(
        zip(["pad_token", "eos_token", "bos_token", "unk_token"], SPECIAL_TOKENS, strict=True)
    )
    PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_max_length=INPUT_TOKENS, **names
    ).save_pretrained(folder)


if __name__ == "__main__":
    with TemporaryDirectory() as saved:
        save_tiny_t5(Path(saved))
        export(saved, Path(sys.argv[1]))
