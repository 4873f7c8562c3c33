"""Downloads of a catalogue of our own, from a mirror on loopback."""

import csv
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import histnorm
from histnorm.models import catalogue
from histnorm.models.catalogue import Corpus, File

PAIRS = b"hvad\tvad\nskrifver\tskriver\n\t\nqvinnan\tkvinnan\n"
TREEBANK = b"1\tVi\t_\tPRON\tPN\t_\t_\t_\t_\t_\n2\tler\t_\tVERB\tVB\t_\t_\t_\t_\t_\n\n"
FILES = {"/a/train.txt": PAIRS, "/a/dev.txt": b"af\tav\n", "/b/train.conllu": TREEBANK}
LISTED = dict(catalogue.corpora())


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content, fault = FILES[self.path.removeprefix("/mirror")], self.server.fault
        self.send_response(404 if fault == "missing" else 200)
        if fault != "cut off, of unknown length":
            self.send_header("Content-Length", len(content))
        self.end_headers()
        content = content.swapcase() if fault == "corrupted" else content
        self.wfile.write(content[:9] if fault.startswith("cut off") else content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Mirror)
    server.asked, server.fault = [], ""
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    host = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("HISTNORM_MIRROR", f"{host}/mirror/")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(catalogue, "cache_folder", lambda: tmp_path / "cache")

    pairs = tuple(
        File(Path(path).stem, host + path, hashlib.sha256(FILES[path]).hexdigest())
        for path in ("/a/train.txt", "/a/dev.txt")
    )
    blob = hashlib.sha1(b"blob %d\0" % len(TREEBANK) + TREEBANK).hexdigest()
    tagged = (File("train", f"{host}/b/train.conllu", git_blob=blob),)
    for corpus in (
        Corpus("old", "normaliser", "sv", "letters", "1890", "a model", "CC0", pairs),
        Corpus("new", "tagger", "sv", "a sentence", "modern", "a model", "CC0", tagged, xpos="SUC"),
    ):
        monkeypatch.setitem(catalogue.corpora(), corpus.name, corpus)
    yield server
    server.shutdown()
    server.server_close()


def test_the_list_needs_no_network_and_tells_what_a_user_must_know(cli, mirror):
    listing = cli("download").stdout
    assert "1527–1812; modernises spelling and grammar" in listing
    assert "by Gender and Work project; licence: free for research" in listing
    assert "tags with UPOS, or SUC with --column xpos" in listing
    entries = json.loads(cli("download", "--json").stdout)
    assert [entry["name"] for entry in entries] == [*LISTED, "old", "new"]
    assert not mirror.asked


def test_a_downloaded_name_is_a_model_everywhere_and_offline(cli, mirror, write):
    cli("download", "old")
    cli("download", "new")
    assert mirror.asked == [f"/mirror{path}" for path in FILES]
    assert cli("normalise", "--model", "old", input="Hvad skrifver").stdout == "Vad skriver"
    assert cli("tag", "--tagger", "new", "--model", "old", input="Vi").stdout == "Vi\tVi\tPRON\n\n"
    assert histnorm.load("old").normalise("qvinnan") == "kvinnan"
    assert "letters, 1890; a model; CC0" in cli("info", "old").stdout
    assert "hvad" in cli("variants", "vad", "--model", "old", "--corpus", write("a", "hvad")).stdout
    assert "is a tagger, not" in cli("normalise", "--model", "new", input="", fail=True).stderr
    assert cli("download").stdout.count("(downloaded)") == 2
    assert "training" not in cli("download", "old").stderr
    assert len(mirror.asked) == len(FILES)


def test_without_a_mirror_a_file_comes_from_its_own_address(cli, mirror, monkeypatch):
    monkeypatch.delenv("HISTNORM_MIRROR")
    cli("download", "new")
    assert mirror.asked == ["/b/train.conllu"]


def test_other_options_or_a_damaged_model_train_again(cli):
    cli("download", "new")
    cli("download", "new", "--column", "xpos")
    assert histnorm.load("new").tag(["Vi"]) == ["PN"]
    catalogue.corpora()["new"].model.write_bytes(b"PK")
    cli("download", "new")
    assert histnorm.load("new").tag(["Vi"]) == ["PRON"]


def test_training_builds_on_a_corpus_but_not_on_what_it_holds_out(cli, write):
    cli("download", "old", "--method", "lookup")
    cli("train", "old", write("own.tsv", "gaf\tgav\n"), "-o", "own", "--method", "lookup")
    model = histnorm.load("own")
    assert (model.lang, model.normalise("hvad gaf af")) == ("sv", "vad gav af")
    assert "CC0" in model.provenance["corpora"]["old"]
    assert "not pairs" in cli("train", "new", "-o", "own", fail=True).stderr


def test_a_file_goes_before_a_name(cli):
    cli("download", "old", "--method", "lookup")
    histnorm.LookupNormaliser().fit([("hvad", "va")]).save("old")
    assert histnorm.load("old").normalise("hvad") == "va"


@pytest.mark.parametrize(
    "command", ["normalise --model old", "tag --tagger new", "train old -o own", "export old out"]
)
def test_nothing_else_downloads(cli, mirror, command):
    assert "run `histnorm download " in cli(*command.split(), input="", fail=True).stderr
    assert not mirror.asked


@pytest.mark.parametrize("name", ["old", "new"])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("cut off", "cut off"),
        ("cut off, of unknown length", "cut off"),
        ("corrupted", "checksum"),
        ("missing", "404"),
    ],
)
def test_a_bad_download_leaves_nothing_and_can_be_repeated(cli, mirror, name, fault, message):
    command = "download", name, "--method", "lookup" if name == "old" else "hmm"
    mirror.fault = fault
    assert message in cli(*command, fail=True).stderr
    assert not any(path.is_file() for path in Path("cache").rglob("*"))
    mirror.fault = ""
    cli(*command)
    assert histnorm.load(name).lang == "sv"


def test_a_file_that_was_damaged_in_the_cache_is_fetched_again(cli, mirror):
    cli("download", "old", "--method", "lookup")
    Path("cache/corpora/old/train.txt").write_text("hvad\tva\n")
    cli("train", "old", "-o", "own", fail=True)
    cli("download", "old")
    assert mirror.asked[2:] == ["/mirror/a/train.txt"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("older", "unknown corpus"),
        ("old --method guess", "unknown normaliser"),
        ("old --column xpos", "has no tags"),
        ("fr-sequoia --column xpos", "only UPOS"),
        ("old --mirror folder", "not a web address"),
    ],
)
def test_a_bad_request_fetches_nothing(cli, mirror, arguments, message):
    assert message in cli("download", *arguments.split(), fail=True).stderr
    assert not mirror.asked


def test_the_catalogue_agrees_with_its_source():
    source = Path(__file__).parents[3] / "shared" / "data"
    if not source.is_dir():
        pytest.skip("the corpora are not beside the checkout")
    rows = csv.reader((source / "catalogue.tsv").read_text().splitlines()[1:], delimiter="\t")
    assert [
        (
            corpus.name,
            corpus.lang,
            corpus.licence,
            file.role,
            file.url,
            file.sha256 or file.git_blob,
        )
        for corpus in LISTED.values()
        for file in corpus.files
    ] == [
        (name, lang, licence, role, url, sha256 or blob)
        for name, _, lang, role, url, sha256, blob, licence in rows
    ]
