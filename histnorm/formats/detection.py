"""Which format a file is in, and which it is written in."""

import re

from histnorm.formats import conllu
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source

_SUFFIXES = {".tsv": "tsv", ".conllu": "conllu", ".conllup": "conllu"}
_ROOTS = {"TEI": "tei", "TEI.2": "tei", "teiCorpus": "tei", "PcGts": "page", "alto": "alto"}
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)", re.DOTALL
)
_CONLLU_START = re.compile(
    r"(?:\s*+#(?!\s*global\.columns).*+)*+\s*(?:#|[\d.-]+(?:\t[^\t\n]*){8}\t\S)"
)
_WITH_TAGS = {"text": "tsv", "page": "conllu", "alto": "conllu"}


def input_format(source: Source) -> str:
    if source.suffix in _SUFFIXES:
        return _SUFFIXES[source.suffix]
    if name := xml_format(source):
        return name
    if conllu.recognises(source):
        return "conllu"
    root = _ROOT.match(source.opening())
    if root and (source.suffix in (".xml", ".tei") or root[0].startswith("<?xml")):
        raise HistnormError(
            f"{source.name}: the root element is <{root[1]}>, so this is not TEI, PAGE or ALTO; "
            "to read it as one of them or as text, add --from"
        )
    return "tei" if source.suffix in (".xml", ".tei") else "text"


def data_format(source: Source) -> str:
    """The format of a file of training or gold data: `tei`, `conllu` or `table`."""
    name = input_format(source)
    if name in ("page", "alto"):
        raise HistnormError(
            f"{source.name}: forms and tags are not read from {name.upper()}; "
            "write it with --to tsv, correct that file and give it instead"
        )
    if name == "tei":
        return name
    # A wide table can have a row that looks like CoNLL-U, but it does not begin with one.
    by_content = conllu.recognises(source) and _CONLLU_START.match(source.opening())
    return "conllu" if by_content or _SUFFIXES.get(source.suffix) == "conllu" else "table"


def xml_format(source: Source) -> str | None:
    """The format that the file's root element belongs to."""
    root = _ROOT.match(source.opening())
    return _ROOTS.get(root[1]) if root else None


def output_format(read_as: str, tagged: bool) -> str:
    """The input's own format, unless that has no place for tags."""
    return _WITH_TAGS.get(read_as, read_as) if tagged else read_as
