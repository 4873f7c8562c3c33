"""What TEI's elements mean to a reader of the text."""

PARAGRAPH, ROW, LINE = "\u2029", "\v", "\u2028"
"""These stand for tags in the text. Each ends a line, and the first two also end a sentence."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


SYMBOLS = (
    dict.fromkeys(
        _names(
            "text front body back group floatingText div div0 div1 div2 div3 div4 div5 div6 div7 "
            "p ab head sp lg list table castList note figure titlePage opener closer postscript "
            "argument epigraph trailer u entry sourceDoc surface zone"
        ),
        PARAGRAPH,
    )
    | dict.fromkeys(
        _names(
            "speaker stage item castItem row cell byline dateline salute signed titlePart "
            "docImprint docEdition imprimatur addrLine"
        ),
        ROW,
    )
    | {"l": LINE, "line": LINE, "lb": "\n", "label": " ", "space": " "}
)
"""The space that an element's tags stand for. All other tags may stand inside a word."""

LAYOUT = _names("pb cb line zone surface")
"""A word that ends in a hyphen goes on past the tags of these elements."""

HIDDEN = _names(
    "teiHeader standOff facsimile fw am del surplus metamark desc figDesc gap formula egXML "
    "binaryObject math svg index certainty respons precision interp interpGrp span spanGrp "
    "linkGrp timeline fs fLib fvLib witDetail msDesc biblStruct biblFull listPerson listPlace "
    "listOrg listEvent listRelation listBibl listWit listNym listObject listChange listApp"
)
"""These elements are not part of the text."""

KEPT = _names(
    "foreign sic reg email "
    "activity age altIdent att authority catDesc channel classCode code collection constitution "
    "constraint creation defaultVal depth derivation dim domain f fDescr factuality fsDescr funder "
    "geo gi height ident idno institution interaction langKnown language locale locus mapping "
    "measureGrp meeting memberOf metSym msName oRef outputRendition pRef postBox postCode "
    "preparedness principal purpose rendition repository resp series sponsor string tag tagUsage "
    "val valDesc width witness xenoData"
)
"""These elements are part of the text, but are never annotated. From `activity` on, TEI allows
no `w` in them."""

NAMES = _names(
    "name persName placeName orgName geogName objectName forename surname addName settlement "
    "district region country"
)
"""The words in these elements get today's letter shapes only."""

ASIDES = _names("note figure")
"""These elements are read after the paragraph that they interrupt."""

ALTERNATIVES = _names("choice app subst")
PREFERRED = ("corr", "expan", "ex", "lem", "add", "orig")
"""Of an element's alternatives, these are read, the first before the others."""

TOKENS = _names("w pc")
EDITED_ATTRIBUTES = {"lemma": "lemma", "features": "msd"}
"""The attributes of those that an editor's values are read from, by annotation."""

BELOW_WORDS = _names("g c m ex")
"""These elements cannot contain a `w`."""

WITHIN_WORDS = (
    BELOW_WORDS
    | TOKENS
    | ASIDES
    | _names(
        "hi q seg rhyme abbr am choice expan subst add corr damage del mod orig reg restore "
        "retrace secl sic supplied surplus unclear app fw gap space metamark index witDetail "
        "lb pb cb gb milestone anchor caesura handShift addSpan delSpan damageSpan pause shift"
    )
)
"""A `w` can contain these."""

WORD_PARTS = WITHIN_WORDS | _names("emph rdg lem")
"""Two of these elements may be parts of one word. Any other two that touch hold different words."""
