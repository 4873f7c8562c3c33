import subprocess
import sys
from pathlib import Path

import pytest

from histnorm import LookupNormaliser
from histnorm.review import collection
from tests.browser.conftest import expect
from tests.browser.test_text_page import HOSTILE
from tests.review.conftest import PAIRS

pytestmark = pytest.mark.browser

TEXT = "Hvar ähr du i dag?\n\nHan ähr nu hvar han vil, och han ähr glad.\n"


@pytest.fixture
def start(cli, write, visit):
    """Run `histnorm review` as a process, and open its page."""
    LookupNormaliser(period="trained").fit(PAIRS).save("model")
    servers = []

    def start(text=None, name="in.txt", **settings):
        if text:
            write(name, text)
        command = [
            sys.executable,
            "-m",
            "histnorm",
            "review",
            name,
            "--model=model",
            "--no-browser",
        ]
        servers.append(server := subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        page = visit(server.stdout.readline().strip(), **settings)
        page.server = server
        return page

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def shows(page, text):
    expect(page.locator("section")).to_have_text(text, use_inner_text=True)


def saved(page, what):
    expect(page.locator("#status")).to_contain_text(f"Saved in decisions.jsonl: {what}")


def test_a_whole_review_from_opening_to_export(start, cli):
    page = start(TEXT)
    page.keyboard.type("nk2")
    saved(page, "ähr → ära")
    shows(page, "Hvar ära du i dag? Han är nu var han vil, och han är glad.")

    page.click("p > :text-is('i')")
    page.keyboard.type("j\n")
    saved(page, "i dag → idag")
    page.click("p > :text-is('vil')")
    page.fill("#form", "vill")
    page.click("text=Set")
    saved(page, "vil → vill")

    page.click("section ins:text-is('är') >> nth=0")
    page.keyboard.type("le")
    page.keyboard.type("var\n")
    expect(page.locator("#lines > *")).to_have_count(2)
    assert "och han" in page.inner_text("#lines")
    page.keyboard.press("Enter")
    saved(page, "ähr → var, for all")
    expected = "Hvar ära du idag? Han var nu var han vill, och han var glad."
    shows(page, expected)

    with page.expect_download() as download:
        page.click("#export")
    result = cli("normalise", "in.txt", "--model=model", "--decisions=decisions.jsonl")
    assert Path(download.value.path()).read_bytes() == result.stdout_bytes
    assert (result.stdout.split(), download.value.suggested_filename) == (
        expected.split(),
        "in-modern.txt",
    )
    assert Path("in.txt").read_text("utf-8") == TEXT


def test_decisions_outlive_a_reload_and_a_kill_and_can_still_be_undone(start):
    page = start("nu i dag, ähr")
    page.click("p > :text-is('i')")
    page.keyboard.type("j\n")
    saved(page, "i dag")
    page.reload()
    shows(page, "nu idag, är")
    page.server.kill()
    expect(page.locator("#gone")).to_be_visible()
    page.click("section ins:text-is('är')")
    page.keyboard.press("k")
    expect(page.locator("#status")).to_contain_text("Not done")
    shows(page, "nu idag, är")
    again = start()
    shows(again, "nu idag, är")
    again.keyboard.press("u")
    shows(again, "nu i dag, är")


def test_a_second_tab_follows(start, visit):
    first = start("nu ähr hvar")
    second = visit(first.url)
    first.keyboard.type("nk")
    shows(second, "nu ähr var")
    second.click("section ins")
    second.click("footer li button >> nth=1")
    shows(first, "nu ähr vart")


def test_the_queue_leads_through_the_worst_words_first(start):
    page = start("hvar nu ähr nu ähr")
    before = page.inner_text("#left")
    page.keyboard.press("q")
    page.click("#lines button >> nth=0")
    expect(page.locator("#current")).to_have_text("är")
    page.keyboard.type("kk")
    expect(page.locator("#current")).to_have_text("var")
    shows(page, "var nu ähr nu ähr")
    assert before.endswith("0% done") and page.inner_text("#left") != before


def test_retraining_shows_its_changes_and_applies_those_that_are_ticked(start):
    page = start("nu ähr det, nu ähr han, nu ähr hon")
    page.keyboard.type("n2")
    saved(page, "ähr")
    page.click("#learn")
    page.uncheck("#lines input >> nth=1")
    page.click("#confirm")
    shows(page, "nu ära det, nu ära han, nu är hon")


def test_the_page_lists_what_an_edit_has_lost(start):
    page = start("Den gamle mannen ähr trött och sover")
    page.click("section ins")
    page.keyboard.press("k")
    saved(page, "ähr")
    page = start("Nu ähr det annat")
    page.click("#lost")
    assert "mannen [ähr → ähr] trött" in page.inner_text("#lines")


def test_text_and_typed_forms_stay_text(start):
    page = start("\n".join(HOSTILE), name="<img src=x>.tsv")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("le")
    page.keyboard.type(HOSTILE[1] + "\n")
    page.click("#confirm")
    shows(page, " ".join([HOSTILE[1], *HOSTILE[1:]]))
    page.reload()
    assert page.locator("script, img").count() == 1


def test_a_long_collection_has_parts_and_the_queue_leads_to_them(start):
    page = start("nu nu nu nu nu .\n" * (collection.VOLUME // 5) + "ähr")
    expect(page.locator("#volume option")).to_have_count(2)
    page.select_option("#order", "queue")
    page.click("#next")
    page.wait_for_url("**/?volume=1*")
    expect(page.locator("#current")).to_have_text("är")
    page.keyboard.press("k")
    saved(page, "ähr → ähr")


def test_no_way_out_of_a_join_loses_or_repeats_a_word(start):
    page = start("nu ähr du?")
    page.click("p > :text-is('är')")
    page.click("#join")
    page.click("#keep")
    shows(page, "nu ähr du?")
    page.click("p > :text-is('du')")
    page.keyboard.type("j\n")
    saved(page, "du ?")
    page.click("p > :text-is('ähr')")
    page.keyboard.press("j")
    assert "Only two" in page.inner_text("#status")
    page.keyboard.press("u")
    expect(page.locator("#status")).to_contain_text("Undone")
    assert page.inner_text("section").strip() == "nu ähr du?"


def test_a_form_that_is_typed_while_another_is_saved_is_no_command(start):
    page = start("hvar nu ähr")
    page.keyboard.type("naekulle\n")
    shows(page, "var nu kulle")
