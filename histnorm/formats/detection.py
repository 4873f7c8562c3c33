"""Which format a file is in, and which it is written in."""

import re

from histnorm.formats import conllu
from histnorm.support.errors import HistnormError
from histnorm.support.files import WORD, Source, binary_kind

WEB_SUFFIXES = ".html", ".htm", ".xhtml"
IMPLIED = dict.fromkeys(WEB_SUFFIXES, "html") | {".vrt": "vrt", ".vert": "vrt"}
"""The output formats that the name of an output file implies."""

_SUFFIXES = {f".{name}": name for name in ("tsv", "conllu", "vrt", "hocr", "docx")}
_SUFFIXES |= {".conllup": "conllu", ".vert": "vrt"}
_HOCR = re.compile(r"""<\w+\s[^<>]*?\bclass\s*=\s*["']?ocr_page\b""")
_ROOTS = {"TEI": "tei", "TEI.2": "tei", "teiCorpus": "tei", "PcGts": "page", "alto": "alto"}
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?i:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)", re.DOTALL
)
_CONLLU_START = re.compile(
    r"(?:\s*+#(?!\s*global\.columns).*+)*+\s*(?:#|[\d.-]+(?:\t[^\t\n]*){8}\t\S)"
)
WITH_TAGS = dict.fromkeys(("text", "xhtml", "docx"), "tsv")
WITH_TAGS |= dict.fromkeys(("page", "alto", "hocr"), "conllu")
"""The formats that have no place for tags, with what is written instead."""


def input_format(source: Source) -> str:
    if source.suffix in _SUFFIXES:
        return _SUFFIXES[source.suffix]
    if name := xml_format(source):
        return name
    if binary_kind(source.head) == WORD:
        return "docx"
    root = _ROOT.match(source.opening())
    if source.suffix in WEB_SUFFIXES or (root and root[1].lower() == "html"):
        return "hocr" if _HOCR.search(source.opening()) else "xhtml"
    if conllu.recognises(source):
        return "conllu"
    if root and (source.suffix in (".xml", ".tei") or root[0].startswith("<?xml")):
        raise HistnormError(
            f"{source.name}: the root element is <{root[1]}>, so this is not TEI, PAGE or ALTO; "
            "to read it as one of them or as text, add --from"
        )
    return "tei" if source.suffix in (".xml", ".tei") else "text"


def data_format(source: Source) -> str:
    """The format of a file of training or gold data: `tei`, `conllu` or `table`."""
    name = input_format(source)
    if name in ("page", "alto", "hocr", "xhtml", "docx"):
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


def output_format(read_as: str, annotated: bool) -> str:
    """The input's own format, unless that has no place for tags and lemmas."""
    return WITH_TAGS.get(read_as, read_as) if annotated else read_as
