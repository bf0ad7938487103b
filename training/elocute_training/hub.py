"""Pretrained ONNX graphs from Hugging Face."""

import functools

import onnxruntime
from huggingface_hub import hf_hub_download


@functools.cache
def session(repository: str, graph: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repository, graph), options)
