"""A long document is worked on in excerpts, and nothing in the result shows it."""

import pytest

from histnorm import HistnormError
from histnorm.formats import tei as tei_format
from histnorm.formats.base import Options
from histnorm.formats.tei import excerpts
from histnorm.support.files import Source
from histnorm.text.tokeniser import Tokeniser
from tests.formats.test_tei import PLAY, SAMPLES, tei

PARAGRAPHS = "<p>hvad &e;\nnu</p>\n<p>hvem</p>" * 9
BOOK = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY e "hvar">]>\n' + tei(
    f'<div n="1"><pb/><fw type="pageNum">4</fw>{PARAGRAPHS}<note>{PARAGRAPHS}</note>&odd;</div>'
    f'<div xml:lang="la" xml:id="b"><pb n="5"/>{PARAGRAPHS}</div>'
)


@pytest.fixture
def results(convert, write):
    def results(document):
        parts = list(tei_format.segments(Source(write("a.xml", document)), Options()))
        addresses = [at for part in parts if part.read(Tokeniser()) for at in part.addresses()]
        once = convert(document)
        outputs = [convert(document, to=to) for to in ("text", "tsv", "jsonl")]
        return len(parts), [addresses, once, convert(once), *outputs]

    return results


@pytest.mark.parametrize("document", [BOOK, PLAY], ids=["book", "play"])
def test_excerpts_give_what_the_whole_gives(results, monkeypatch, document):
    _, whole = results(document)
    monkeypatch.setattr(excerpts, "EXCERPT_SIZE", 40)
    count, cut = results(document)
    assert (count > 1, cut) == (True, whole)


@pytest.mark.parametrize("name", SAMPLES[1:4])
def test_so_do_those_of_real_editions(results, monkeypatch, corpora, name):
    document = (corpora / "formats" / "tei" / f"{name}.xml").read_text("utf-8")
    _, whole = results(document)
    monkeypatch.setattr(excerpts, "EXCERPT_SIZE", 3000)
    assert results(document)[1] == whole


def test_an_error_late_in_a_long_document_names_its_line(convert, monkeypatch):
    monkeypatch.setattr(excerpts, "EXCERPT_SIZE", 40)
    with pytest.raises(HistnormError, match=r"in\.xml:56: XML that cannot be read"):
        convert(BOOK.replace("</body>", "</p></body>"))
