"""File formats. They know nothing of models."""

from importlib import import_module
from types import ModuleType

INPUTS = ("text", "tsv", "conllu", "vrt", "tei", "page", "alto", "hocr", "xhtml", "docx")
OUTPUTS = (*INPUTS, "jsonl", "html")


def module(name: str) -> ModuleType:
    return import_module(f"histnorm.formats.{name}")
