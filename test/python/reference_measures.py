"""Scores the cases on standard input with rouge-score and scikit-learn."""

import json
import sys

from rouge_score.rouge_scorer import RougeScorer
from sklearn.metrics import roc_auc_score


def main() -> None:
    cases = json.load(sys.stdin.buffer)
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    scores = [scorer.score(reference, summary) for summary, reference in cases["rouge"]]
    rouge = [{name: value.fmeasure for name, value in score.items()} for score in scores]
    auc = [roc_auc_score(case["labels"], case["scores"]) for case in cases["auc"]]
    json.dump({"rouge": rouge, "auc": auc}, sys.stdout)


if __name__ == "__main__":
    main()
