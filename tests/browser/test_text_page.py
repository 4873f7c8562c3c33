import pytest

from tests.browser.conftest import expect

pytestmark = pytest.mark.browser

PAIRS = "af\tav\n" * 5 + "hvar\tvar\n" * 3 + "hvar\tvart\n" + "ähr\tär\nähr\tära\n" + "nu\tnu\n" * 5
HOSTILE = ["<script>", "</script><script>alert(1)</script>", '"><img/src/onerror=alert(1)>']


@pytest.fixture
def view(cli, write, visit):
    """The page of a text, normalised by a model that is sure of `af` and unsure of `ähr`."""

    def view(text, *command, name="in.txt", pairs=PAIRS, **settings):
        cli(
            "train",
            write("pairs.tsv", pairs),
            "--method",
            "lookup",
            "--period",
            "trained",
            "-o",
            "model",
        )
        cli(
            *command or ["normalise"],
            write(name, text),
            "--model",
            "model",
            "--to",
            "html",
            "-o",
            "out.html",
        )
        return visit("out.html", **settings)

    return view


def words(page, selector="section"):
    return page.inner_text(selector).split()


def test_the_keys_lead_through_the_doubtful_words_and_show_their_alternatives(view):
    page = view("af hvar nu ähr")
    assert page.inner_text("#count") == "2 to check"
    page.keyboard.press("n")
    assert page.inner_text("#current") == "var"
    assert page.locator("footer li").all_inner_texts() == ["var 73%", "vart 24%"]
    assert "Original: hvar" in page.inner_text("footer")
    for key, word, count in ("n", "är", "2 of 2"), ("n", "var", "1 of 2"), ("p", "är", "2 of 2"):
        page.keyboard.press(key)
        assert page.inner_text("#current") == word
        assert page.inner_text("#count").startswith(count)


def test_the_controls_work_with_tab_and_enter(view):
    page = view("af hvar nu ähr")
    page.focus("#view")
    for key in "Tab", "End", "Tab", "Tab", "Enter", "Enter":
        page.keyboard.press(key)
    assert (page.inner_text("#current"), page.inner_text("#count")) == ("var", "2 of 3 to check")


def test_checking_goes_on_from_a_word_that_was_clicked(view):
    page = view("hvar af ähr")
    page.click("section ins:text-is('av')")
    assert "Original: af" in page.inner_text("footer")
    page.keyboard.press("n")
    assert page.inner_text("#current") == "är"


def test_the_original_spelling_is_one_key_away(view):
    page = view("af hvar nu")
    for expected in "af hvar nu", "af hvar nu av var nu", "av var nu":
        page.keyboard.press("o")
        assert words(page) == expected.split()


def test_the_reader_chooses_the_marks_and_they_differ_in_more_than_colour(view):
    page = view("af hvar ähr okänd")
    for scope, expected in {
        "Doubtful words": "none, dashed, wavy, wavy italic",
        "Doubtful changes": "none, dashed, wavy, none",
        "All changes": "solid, dashed, wavy, none",
    }.items():
        page.select_option("#scope", label=scope)
        looks = page.eval_on_selector_all(
            "section :is(ins, mark)",
            """words => words.map(word => getComputedStyle(word)).map(style =>
                (style.textDecorationLine === "none" ? "none" : style.textDecorationStyle)
                + " " + style.fontStyle)""",
        )
        assert ", ".join(looks).replace(" normal", "") == expected


def test_tags_stand_under_the_words_until_they_are_turned_off(view, cli, write):
    cli("train-tagger", write("tagged.tsv", "av\t<script>\nnu\tADV\n"), "-o", "hmm")
    page = view("af nu", "tag", "--tagger", "hmm")
    shown = "words => words.map(word => getComputedStyle(word, '::after').content)"
    assert page.eval_on_selector_all("[data-tag]", shown) == ['"<script>"', '"ADV"']
    page.keyboard.press("t")
    assert page.eval_on_selector_all("[data-tag]", shown) == ["none", "none"]


def test_a_script_in_the_corpus_is_only_a_word(view):
    pairs = "".join(f"{word}\t{word}x\n{word}\t{word}y\n" for word in HOSTILE)
    page = view("\n".join(HOSTILE), name="a&lt;b.tsv", pairs=pairs)
    assert words(page) == [f"{word}x" for word in HOSTILE]
    for word in HOSTILE:
        page.keyboard.press("n")
        assert page.locator("footer bdi").all_inner_texts() == [word, f"{word}x", f"{word}y"]
    page.keyboard.press("o")
    assert words(page) == HOSTILE
    page.keyboard.press("o")
    assert words(page)[:3] == HOSTILE
    assert page.inner_text("h2").endswith("a&lt;b.tsv")
    assert page.locator("script, img").count() == 1


def test_the_text_can_be_read_without_scripts(view):
    page = view("af hvar", java_script_enabled=False)
    assert words(page) == ["av", "var"]
    assert not page.is_visible("#next")


def test_an_empty_file_is_an_empty_page(view):
    page = view("")
    page.keyboard.press("n")
    assert page.inner_text("#count") == "0 to check"


def test_a_book_is_light_and_its_last_word_can_be_reached(view, tmp_path):
    book = ("nu " * 9 + "af.\n") * 20_000 + "ähr"
    page = view(book, viewport={"width": 400, "height": 700})
    assert (tmp_path / "out.html").stat().st_size < 3 * len(book)
    assert page.locator("h2").count() == 1
    laid_out = "word => word.checkVisibility({contentVisibilityAuto: true})"
    assert not page.eval_on_selector("section .unsure", laid_out)
    page.keyboard.press("n")
    expect(page.locator("#current")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


LINES = "".join(f"rad {number} nu ähr\n\n" for number in range(3000))


def top_line(page):
    return page.evaluate("""() => {
        const view = document.querySelector("main").getBoundingClientRect();
        const paragraph = document.elementFromPoint(innerWidth / 2, view.top + 3).closest("p");
        return Number(paragraph?.textContent.split(" ")[1] ?? 0);
    }""")


def read_on(page, number):
    page.locator("section p").nth(number).evaluate("paragraph => reveal(paragraph, 'start')")
    page.wait_for_timeout(300)


def test_next_goes_on_from_where_one_is_reading(view):
    page = view(LINES)
    page.keyboard.press("n")
    read_on(page, 2000)
    top = top_line(page)
    page.click("#next")
    assert int(page.inner_text("p:has(#current)").split()[1]) - top in (0, 1)


def test_on_a_phone_the_controls_stay_in_reach(view):
    page = view(LINES, viewport={"width": 360, "height": 640})
    read_on(page, 2000)
    for control in "#next", "#scope", "#search":
        expect(page.locator(control)).to_be_in_viewport(ratio=1)


def test_page_down_skips_no_line(view):
    page = view(LINES)
    page.click("#next")
    seen = page.evaluate("main.clientHeight")
    page.keyboard.press("PageDown")
    page.wait_for_timeout(500)
    assert 0 < page.evaluate("main.scrollTop") <= seen
    assert page.evaluate("main.offsetTop >= document.querySelector('header').offsetHeight")


def test_a_reload_keeps_the_place_and_the_filter(view):
    page = view(LINES)
    page.select_option("#scope", "changes")
    read_on(page, 2000)
    top = top_line(page)
    page.reload()
    page.wait_for_timeout(300)
    assert top > 1990 and abs(top_line(page) - top) <= 1
    assert page.input_value("#scope") == "changes"


def test_the_heading_has_no_path_and_the_text_has_the_detected_language(cli, write, visit):
    cli("normalise", write("brev.txt", "Hvad skrifver qvinnan i sitt bref?"), "-o", "out.html")
    page = visit("out.html")
    assert (page.inner_text("h2"), page.get_attribute("section", "lang")) == ("brev.txt", "sv")


def test_a_joined_word_offers_both_its_halves(view):
    page = view("nu til baka", pairs="til baka\ttillbaka\n" * 2 + "til\ttill\nnu\tnu\n")
    page.click("section ins")
    assert page.locator("footer bdi").all_inner_texts()[:3] == ["til baka", "tillbaka", "till baka"]


def test_search_finds_either_spelling_also_with_tags_shown(view, cli, write):
    cli("train-tagger", write("tagged.tsv", "av\tADP\nnu\tADV\n"), "-o", "hmm")
    page = view("af nu hvar nu af nu", "tag", "--tagger", "hmm")
    for query, hits in (
        ("AF nu", "1 of 2"),
        ("av nu", "1 of 2"),
        ("hvar", "1 of 1"),
        ("(", "not found"),
    ):
        page.keyboard.press("Escape")
        page.keyboard.press("/")
        page.keyboard.type(query + "\n")
        assert page.inner_text("#hits") == hits
    assert page.inner_text("#current") == "var"
