"""A step for datatrove's pipelines."""

from collections.abc import Iterable, Iterator

from datatrove.data import Document
from datatrove.pipeline.base import PipelineStep
from datatrove.utils.batching import batched
from datatrove.utils.typeshelper import StatHints

from winnow.client import Winnow

BATCH_SIZE = 200


class WinnowCleaner(PipelineStep):  # type: ignore[misc]
    """Cleans each document, and notes `noise_fraction`, or `noise_skipped`, in its metadata."""

    type = "✂️ - FORMAT"
    name = "Winnow"

    def __init__(self, winnow: Winnow | None = None, drop_above: float = 1.0) -> None:
        """A document goes if more than `drop_above` of it is noise, or if nothing is left."""
        super().__init__()
        # datatrove already runs one task on each core.
        self.winnow = winnow or Winnow(threads=1)
        self.drop_above = drop_above

    def run(
        self, data: Iterable[Document], rank: int = 0, world_size: int = 1
    ) -> Iterator[Document]:
        with self.winnow:
            for batch in batched(data, BATCH_SIZE):
                with self.track_time("batch"):
                    results = self.winnow.scan_batch(document.text for document in batch)
                for document, result in zip(batch, results, strict=True):
                    self.stat_update(StatHints.total)
                    is_emptied = result.findings and not result.cleaned.strip()
                    if is_emptied or result.noise_fraction > self.drop_above:
                        self.stat_update(StatHints.dropped)
                        continue
                    document.text = result.cleaned
                    if result.skipped:
                        self.stat_update("skipped")
                        document.metadata["noise_skipped"] = True
                    else:
                        document.metadata["noise_fraction"] = result.noise_fraction
                    self.stat_update(StatHints.forwarded)
                    self.update_doc_stats(document)
                    yield document
