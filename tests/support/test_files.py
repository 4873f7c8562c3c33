import errno
import io
import os
import zipfile

import pytest

from histnorm import HistnormError
from histnorm.support.files import Source, replacing


def archive(member):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        file.writestr(member, "text")
    return content.getvalue()


@pytest.mark.parametrize(
    ("saved_as", "given"), [("utf-8-sig", "cp1252"), ("utf-16", "utf-8"), ("cp1252", "cp1252")]
)
def test_a_byte_order_mark_wins_over_the_given_encoding(write, saved_as, given):
    text = "öfver\r\n" * 20_000
    assert Source(write("a.txt", text.encode(saved_as)), given).text() == text


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (b"a\n" * 50_000 + b"\xf6fver", "utf-8", "a.txt:50001: not valid UTF-8.*--encoding"),
        (b"a\n\xc3", "utf-8", "a.txt:2: not valid UTF-8"),
        (b"a\n\x81", "cp1252", "a.txt:2: not valid CP1252"),
        ("ab".encode("utf-16-le"), "utf-8", "a.txt:1: a NUL character"),
        (b"ab", "utf-16", "a.txt:1: .*--encoding"),
        (b"ab", "latin-99", "unknown encoding"),
        (b"ab", "base64", "unknown encoding"),
        (b"%PDF-1.7", "utf-8", "a PDF file"),
        (archive("word/document.xml"), "utf-8", "is a Word file"),
        (archive("xl/workbook.xml"), "utf-8", "an Excel workbook"),
        (b"\xd0\xcf\x11\xe0", "latin-1", "an old Word"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_named_and_never_guessed_at(write, content, encoding, message):
    with pytest.raises(HistnormError, match=message):
        Source(write("a.txt", content), encoding).text()


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in tmp_path / "missing.txt", tmp_path:
        with pytest.raises(HistnormError, match=path.name):
            Source(path).text()


@pytest.mark.parametrize(
    ("failure", "reported"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (SystemExit(143), SystemExit),
        (OSError(errno.ENOSPC, "No space left on device"), HistnormError),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, tmp_path, failure, reported):
    path = write("out.txt", "old")
    with pytest.raises(reported), replacing(path) as file:
        file.write(b"new")
        raise failure
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_replaced_file_keeps_its_mode_and_its_links(write, tmp_path):
    path, link = write("out.txt", "old"), tmp_path / "link"
    path.chmod(0o600)
    link.symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_folder_is_not_taken_for_a_file(tmp_path):
    for path in tmp_path, f"{tmp_path}/new/":
        with pytest.raises(HistnormError), replacing(path):
            pass
    assert not list(tmp_path.iterdir())


def test_a_device_is_written_to_and_not_replaced():
    with replacing(os.devnull) as file:
        assert file.name == os.devnull


def test_the_output_is_never_an_input(cli, write):
    pairs, text = write("pairs.tsv", "hvad\tvad\n"), write("in.txt", "hvad")
    cli("train", pairs, "-o", "model", "--method", "lookup")
    os.link(text, "other-name.txt")
    for output in text, "other-name.txt", "model":
        result = cli("normalise", text, "--model", "model", "-o", output, fail=True)
        assert "also an input" in result.stderr
    assert text.read_text() == "hvad"
