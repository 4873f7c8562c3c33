import re

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.fixture
def page(convert):
    return lambda content, **options: convert(content, "in.html", **options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "<title>Hvad</title><P CLASS=hvad>hvad<p>hvem",
            "<title>Vad</title><P CLASS=hvad>vad<p>vem",
        ),
        ('<a title="a>hvad" href=hvem>hvad</a>', '<a title="a>hvad" href=hvem>vad</a>'),
        ("<b>H</b>vad &ouml;fver&nbsp;hvem", "<b>V</b>ad &ouml;ver&nbsp;vem"),
        ("skrif-<br>\n  ver, skrif-\r\nver", "skri-<br>\n  ver, skri-\r\nver"),
        ("till <i>baka</i> 1 < 2 hvad", "tillbaka<i></i> 1 < 2 vad"),
        ("<td>hv<td>ad</b> hvad<sup>1</sup>", "<td>v<td>ad</b> vad<sup>1</sup>"),
        ("<html lang=sv><p lang=da>hvad<p>hvad", "<html lang=sv><p lang=da>hvad<p>vad"),
        ("<p><i lang=da>hvad<p>hvad och hvem", "<p><i lang=da>hvad<p>vad och vem"),
        ("hvem<a href=#n>v</a> hvad<sup>t</sup>", "vem<a href=#n>v</a> hvad<sup>t</sup>"),
        ("skrif<span class=pagenum>[3]</span>ver", "skri<span class=pagenum>[3]</span>ver"),
        ('<script src="a"/>hvad', '<script src="a"/>vad'),
    ],
)
def test_only_the_text_changes(page, content, expected):
    assert page(content) == expected


@pytest.mark.parametrize(
    "content",
    [
        "<script>if (a<b) hvad('</p> hvem')</script><STYLE>.hvad {}</STYLE><!-- <p> hvad -->",
        "<code>hvad</code> <textarea>hvad</textarea> <span translate=no>hvad</span>",
        "<svg><text>hvad</text></svg><select><option>hvad</select><img alt=hvad>",
        "<!-- hvad",
        "<a translate=NO href=/b/>hvad</a>",
    ],
)
def test_code_and_markup_stay(page, content):
    assert page(content) == content


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        ("<meta charset=utf-8>", "utf-8"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', "cp1252"),
        ("\ufeff", "utf-8"),
        ("\ufeff<meta charset=utf-16>", "utf-16-le"),
    ],
)
def test_a_page_keeps_its_encoding(page, head, codec):
    assert page(f"{head}<p>“öfver”".encode(codec)) == f"{head}<p>“över”".encode(codec)


def test_a_page_is_read_as_a_browser_lays_it_out(page):
    content = "<h1>Hvad</h1>\n<p>hvem\n\n  nu<br>qvar</p><div class='nav x'>hvar</div>"
    assert page(content, to="text", skip=["[class=nav]"]) == "Vad\n\nvem nu\nkvar\n\nhvar\n"
    assert "nu\tnu\tX\n" in page(content, tag=True)


def test_a_page_is_known_by_its_content_too(convert):
    assert convert("<!doctype html><p id=hvad>hvad", "saved") == "<!doctype html><p id=hvad>vad"


SOUP = [
    "hv",
    "ad",
    " ",
    "\n",
    "-",
    "<p>",
    "</p>",
    "<b id=hv>",
    "</b>",
    "<br>",
    "&auml;",
    "<li>",
    "</x>",
]


@given(st.lists(st.sampled_from(SOUP), max_size=20).map("".join))
def test_any_soup_keeps_its_tags(convert, content):
    assert re.findall("<.*?>", convert(content, "in.html")) == re.findall("<.*?>", content)


def test_an_output_that_is_named_as_a_page_is_one(cli, write):
    options = "--lang", "sv", "--period", "1850", "-o"
    cli("normalise", write("a.txt", "hvad"), *options, read := write("a.html", ""))
    cli("normalise", write("b.html", "<p>hvad"), *options, kept := write("c.html", ""))
    assert read.read_text("utf-8").lower().startswith("<!doctype html>")
    assert kept.read_text("utf-8") == "<p>vad"
