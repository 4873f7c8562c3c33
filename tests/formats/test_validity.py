"""A file that is valid against its schema stays valid."""

import os
import subprocess

import pytest

from histnorm import HistnormError
from tests.formats.test_tei import SAMPLES, tei

TRAPS = (
    "<p>hvad<ptr target='#a'/>an h<subst><add>v</add><add>ad</add></subst> "
    "<subst><add>hv</add><add>ad</add></subst> <hi>se hv</hi>ad skrif-<lb/>ver "
    "<geo>hvad</geo> <height>hvad</height> <bibl><series>hvad</series><sponsor>hvad</sponsor>"
    "<meeting>hvad</meeting><respStmt><resp>hvad</resp><name>Ek</name></respStmt></bibl></p>"
)


def declaring(schema, body="<p>hvad <hi>se hv</hi>ad</p>"):
    return f'<?xml-model href="https://example.org/{schema}.rng"?>{tei(body)}'


@pytest.fixture
def errors(corpora, tmp_path):
    """How many errors a validator finds in each document."""
    schemas = corpora.parent / "schemas"

    def errors(schema, *documents):
        paths = [tmp_path / f"{number}.xml" for number in range(len(documents))]
        for path, document in zip(paths, documents):
            path.write_bytes(document.encode())
        program = ["jing"] if schema.endswith(".rng") else ["xmllint", "--noout", "--schema"]
        environment = os.environ | {"XML_CATALOG_FILES": str(schemas / "catalog.xml")}
        command = [*program, schemas / schema, *paths]
        done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
        assert "compile" not in done.stderr
        return [(done.stdout + done.stderr).count(f"{path}:") for path in paths]

    return errors


def test_a_schema_without_w_gets_choice_and_no_tags(convert):
    once = convert(declaring("basisformat"))
    assert (once.count('<reg corresp="#histnorm">'), once.count("<w")) == (3, 0)
    assert convert(once) == once
    assert convert(once, to="text", normalise=False) == "vad se vad\n"
    with pytest.raises(HistnormError, match="the DTA Basisformat, has no place for tags or lemmas"):
        convert(once, tag=True)


def test_a_schema_with_no_place_for_forms_is_named(convert):
    with pytest.raises(HistnormError, match=r"in\.xml: its schema, ELTeC, has no place for modern"):
        convert(declaring("eltec-1"))
    assert "<w " in convert(declaring("eltec-project/tei_all"))
    assert convert(declaring("eltec-1"), to="text") == "vad se vad\n"


@pytest.mark.schemas
@pytest.mark.parametrize("name", [*SAMPLES, "traps"])
def test_tei_gains_no_error(convert, corpora, errors, name):
    path, is_dta = corpora / "formats" / "tei" / f"{name}.xml", name.startswith("dta")
    document = tei(TRAPS) if name == "traps" else path.read_text("utf-8")
    modes = [(tag, choice) for tag in {False, not is_dta} for choice in (False, True)]
    outputs = [convert(document, tag=tag, choice=choice) for tag, choice in modes]
    schema = "basisformat_ms.rng" if is_dta else "tei_all-4.9.0.rng"
    before, *after = errors(schema, document, *outputs)
    assert max(after) <= before


@pytest.mark.schemas
@pytest.mark.parametrize(("name", "schema"), [("page", "page-2019.xsd"), ("alto", "alto-2-1.xsd")])
def test_ocr_gains_no_error(convert, corpora, errors, name, schema):
    document = (corpora / "formats" / name / "kant-17.xml").read_text("utf-8")
    assert errors(schema, document, convert(document)) == [0, 0]
