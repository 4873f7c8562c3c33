"""The markup that a document's declared schema allows us to add."""

import re
from typing import NamedTuple

from histnorm.formats.markup import Markup


class Schema(NamedTuple):
    name: str
    has_words: bool = True
    """Whether it has `w` and `pc`, with `norm` and `pos`."""
    has_choice: bool = True
    has_app_info: bool = True
    mark: str = "resp"
    """The attribute that can tell our forms from an editor's."""


_TEI_ALL = Schema("TEI")
# The customisations that lack something, by a part of the name of their files.
_CUSTOMISATIONS = {
    "basisformat": Schema("the DTA Basisformat", False, has_app_info=False, mark="corresp"),
    "eltec": Schema("ELTeC", False, has_choice=False),
    "tei_?bare": Schema("TEI Bare", False, has_choice=False),
    "tei_?minimal": Schema("TEI Minimal", False, has_choice=False),
    "tei_?lite": Schema("TEI Lite", False, has_app_info=False),
}
_DECLARATIONS = ("<?xml-model", "<?oxygen", "<!DOCTYPE")


def declared_schema(markup: Markup) -> Schema:
    """A schema is known by its name alone, and never fetched. Any other is taken for all of TEI."""
    prolog = markup.pieces[1 : markup.root : 2]
    names = [piece for piece in prolog if piece.startswith(_DECLARATIONS)]
    names += [markup.get(markup.root, "xsi:schemaLocation")]
    names += [markup.pieces[element] for element in markup.named("schemaRef")]
    for pattern, schema in _CUSTOMISATIONS.items():
        if re.search(rf"{pattern}[\w.-]*+(?![/\\])", " ".join(names), re.IGNORECASE):
            return schema
    return _TEI_ALL._replace(has_app_info=markup[markup.root].name != "TEI.2")
