"""Writes a T5 or BART model in the ONNX layout that the hub's repositories use."""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import main_export

GRAPHS = ["encoder_model", "decoder_model_merged"]
# What enters T5's feed-forward output has outliers that leave 8 bits no room for the rest.
KEPT_IN_FLOAT = "/DenseReluDense/wo/"


def export(model: str, folder: Path) -> None:
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as temporary:
        exported = Path(temporary)
        main_export(
            model,
            exported,
            task="text2text-generation-with-past",
            library_name="transformers",
            do_validation=False,
        )
        for settings in exported.glob("*.json"):
            shutil.move(settings, folder / settings.name)
        for name in GRAPHS:
            # A graph over 2 GB keeps its weights in a second file.
            for path in exported.glob(f"{name}.onnx*"):
                shutil.move(path, folder / "onnx" / path.name)
            (folder / "onnx" / f"{name}_quantized.onnx").unlink(missing_ok=True)


def quantize(folder: Path) -> None:
    for name in GRAPHS:
        model = onnx.load(folder / "onnx" / f"{name}.onnx")
        quantize_dynamic(
            model,
            folder / "onnx" / f"{name}_quantized.onnx",
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=[node for node in node_names(model.graph) if KEPT_IN_FLOAT in node],
            weight_type=QuantType.QInt8,
            per_channel=True,
            # Full-range weights overflow on processors that have AVX2 but not VNNI.
            reduce_range=True,
            extra_options={"EnableSubgraph": True},
        )


def node_names(graph: onnx.GraphProto) -> Iterator[str]:
    for node in graph.node:
        yield node.name
        for attribute in node.attribute:
            yield from node_names(attribute.g)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a hub id, or a folder that Transformers saved")
    parser.add_argument("folder", type=Path, help="where to write it")
    parser.add_argument("--int8", action="store_true", help="also write 8-bit graphs")
    arguments = parser.parse_args()
    export(arguments.model, arguments.folder)
    if arguments.int8:
        quantize(arguments.folder)


if __name__ == "__main__":
    main()
