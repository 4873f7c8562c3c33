import pytest

pytestmark = pytest.mark.browser

SCRIPT = "</td><script>alert(1)</script>"


@pytest.fixture
def report(cli, write, visit):
    """The printed table and the page of a comparison that has every section."""
    train = write("train.tsv", "af\tav\nnu\tnu\n" * 10)
    test = write("test.tsv", f"af\tav\n<script>\t{SCRIPT}\nnu\tnu\n\n" * 60)
    tagged = write("tagged.tsv", f"<script>\t{SCRIPT}\naf\tADP\n")
    cli("train-tagger", write("modern.tsv", "av\tADP\n"), "-o", "hmm")
    cli("train", test, "--method", "lookup", "-o", "a&lt;$^$")
    printed = cli(
        *("compare", "--train", train, "--test", test, "--text", test, "--curve", 1),
        *("--tagged", tagged, "--tagger", "hmm", "--model", "a&lt;$^$", "--methods", "none,lookup"),
        *("--report", "report.html"),
    ).stdout
    return printed, visit("report.html", viewport={"width": 400, "height": 700})


def test_the_page_has_the_printed_table_the_warning_and_the_plots(report):
    printed, page = report
    assert page.inner_text("table").split() == printed.split("\n\n")[0].split()
    assert "a&lt;$^$: trained on" in page.inner_text(".note")
    drawn = "images => images.map(image => image.naturalWidth > 0 && image.alt != '')"
    assert page.eval_on_selector_all("img", drawn) == [True] * 3
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_errors_open_by_keyboard_and_a_script_is_only_a_word(report):
    _, page = report
    errors = page.locator("details", has=page.locator("summary:text-is('lookup')"))
    assert not errors.locator("table").is_visible()
    errors.locator("summary").press("Enter")
    *cells, context = errors.locator("tbody :is(th, td)").all_inner_texts()
    assert cells == ["60", "<script>", SCRIPT, "<script>"]
    assert context.startswith("af <script> nu af")
    assert page.locator("script").count() == 0


def test_the_methods_names_stay_in_view_on_a_narrow_screen(report):
    _, page = report
    assert page.eval_on_selector(".wide", "table => (table.scrollLeft = 9999, table.scrollLeft)")
    assert page.locator("tbody th").first.bounding_box()["x"] > 0
