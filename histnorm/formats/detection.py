"""Which format a file is in, and which it is written in."""

from histnorm.files import Source

_SUFFIXES = {".tsv": "tsv", ".conllu": "conllu", ".conllup": "conllu"}


def input_format(source: Source) -> str:
    return _SUFFIXES.get(source.suffix, "text")


def output_format(read_as: str, tagged: bool) -> str:
    """The input's own format, unless that has no place for tags."""
    return "tsv" if tagged and read_as == "text" else read_as
