import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import histnorm


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/wrong/", {}),
        ("/sécret/", {}),
        ("/secret/", {"Host": "other.example"}),
        ("/secret/", {"Origin": "http://other.example"}),
        ("/secret/in.txt", {}),
        ("/secret/../in.txt", {}),
        ("/secret/?volume=7", {}),
    ],
)
def test_only_the_owner_gets_the_page_and_nobody_any_file(editor, path, headers):
    response = editor("hemligt").client.get(path, headers=headers)
    assert 400 <= response.status_code < 500
    assert "hemligt" not in response.text and "secret" not in response.text


def test_a_form_on_another_site_cannot_decide(editor):
    review = editor("nu")
    body = '[{"token": 0, "form": "a", "pair": false, "everywhere": false}]'
    assert (
        review.client.post("/secret/decide", data=body, content_type="text/plain").status_code
        == 415
    )
    assert (
        review.client.post("/wrong/decide", data=body, content_type="application/json").status_code
        == 403
    )
    for malformed in {"token": 0}, [{"token": "0"}], [[0]], None:
        assert review.client.post("/secret/decide", json=malformed).status_code in (400, 415)
    assert not Path("d.jsonl").read_bytes()


def test_the_address_is_not_passed_on_and_the_page_is_not_stored(editor):
    headers = editor("nu").client.get("/secret/").headers
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a FILE"),
        (["-"], "needs files"),
        (["in.txt", "--decisions", "in.txt"], "also an input"),
        (["absent"], "absent: No such file"),
        (["empty"], "no words"),
    ],
)
def test_a_review_that_cannot_begin_says_why(cli, write, arguments, message):
    write("in.txt", "nu"), write("empty", "")
    assert message in cli("review", "--no-browser", "--lang=sv", *arguments, fail=True).stderr
    assert not Path("decisions.jsonl").exists()


def test_python_serves_a_review_and_refuses_an_unknown_option_at_once(tmp_path):
    (source := tmp_path / "in.txt").write_text("Hvad skrifver hon?", "utf-8")
    with pytest.raises(TypeError, match="language"):
        histnorm.review_files(source, language="sv")
    script = "import histnorm; histnorm.review_files('in.txt', lang='sv', browser=False)"
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with build_opener(ProxyHandler({})).open(server.stdout.readline().strip()) as page:
                assert b">skriver<" in page.read()
        finally:
            server.kill()
    assert (tmp_path / "decisions.jsonl").is_file()
