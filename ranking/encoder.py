"""Sentence embeddings from an ONNX model. Its libraries come with the extra `semantic`."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ranking.documents import Document

# The first that a model has is used. The 8-bit network is twice as fast, and on MiniLM its
# vectors have a cosine of 0.99 with the full network's.
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
MOST_TOKENS = 128  # 256 takes twice as long and ranked the reading lists no better


class EncoderError(Exception):
    """The model cannot be loaded; the message says why."""


class Encoder:
    """`model` is a folder, or a name on the Hugging Face Hub, of a model with mean pooling."""

    def __init__(self, model: str, *, offline: bool = False) -> None:
        try:
            import onnxruntime
            import tokenizers
        except ImportError as error:
            raise EncoderError(
                'Meaning needs: pip install ".[semantic]" in the checkout'
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a background job leaves the other cores to requests
        tokeniser = _model_file(model, ["tokenizer.json"], offline)
        network = _model_file(model, NETWORKS, offline)
        try:
            self._tokeniser = tokenizers.Tokenizer.from_file(tokeniser).compile()
            self._network = onnxruntime.InferenceSession(network, options)
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise EncoderError(f"The model “{model}” cannot be read: {error}") from error
        self._inputs = [each.name for each in self._network.get_inputs()]
        self._truncation = tokenizers.Truncation(MOST_TOKENS)

    def embed(self, documents: Iterable[Document]) -> np.ndarray:
        """One float32 row of unit length a paper."""
        # One at a time: in a batch, 8-bit arithmetic makes each vector depend on the others.
        return np.array([self._vector(f"{each.title}. {each.abstract}") for each in documents])

    def _vector(self, text: str) -> np.ndarray:
        tokens = self._tokeniser.encode(text, padding=None, truncation=self._truncation)
        given = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        inputs = {name: np.array([given[name]], np.int64) for name in self._inputs}
        mean = self._network.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def _model_file(model: str, names: Iterable[str], offline: bool) -> str:
    from huggingface_hub import hf_hub_download

    cause = None
    for name in names:
        if (file := Path(model, name)).is_file():
            return str(file)
        if not Path(model).is_dir():
            try:
                return hf_hub_download(model, name, local_files_only=offline)
            except Exception as error:  # the client raises errors of many unrelated kinds
                cause = error
    raise EncoderError(f"Found no {name} for the model “{model}”. {cause or ''}".strip())
