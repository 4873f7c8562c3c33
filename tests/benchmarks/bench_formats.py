"""What markup costs beside plain text, and that plain text streams."""

import html
import re
import subprocess

from tests.benchmarks.harness import HISTNORM, table, timed
from tests.formats import test_docx, test_hocr

REPEATS = 3


def run(bench):
    scratch, samples = bench.scratch, bench.data / "formats"
    lookup, tagger = scratch / "lookup", scratch / "tagger"
    pairs, tagged = bench.data / "pairs/sv-1900/tune.tsv", bench.data / "tagged/sv-modern/train.tsv"
    subprocess.run([*HISTNORM, "train", pairs, "-o", lookup, "--method", "lookup"], check=True)
    subprocess.run([*HISTNORM, "train-tagger", tagged, "-o", tagger], check=True)
    commands = {
        "lookup": ("normalise", "--model", lookup),
        "lev": ("normalise", "--lang", "sv"),
        "lookup and hmm": ("tag", "--model", lookup, "--tagger", tagger),
    }
    documents = {
        "TEI, the longest play ×10": (samples / "tei/strindberg-master-olof.xml", "body", 10),
        "TEI, the longest play ×100": (samples / "tei/strindberg-master-olof.xml", "body", 100),
        "ALTO, a page": (samples / "alto/kant-17.xml", "Layout", 1),
        "PAGE, a page": (samples / "page/kant-17.xml", "Metadata", 1),
    }

    def beside_text():
        for name, (path, element, times) in documents.items():
            marked, plain = scratch / "document.xml", scratch / "document.txt"
            marked.write_text(repeated(path, element, times), encoding="utf-8")
            as_written = "--method", "none", "--tagger", tagger, "--to", "text"
            timed(*HISTNORM, "tag", marked, *as_written, output=plain)
            for method, command in commands.items():
                if times == 10 or method == "lookup" or (times, method) == (100, "lev"):
                    xml, text = best(*command, marked), best(*command, plain)
                    yield name, method, xml.cpu, text.cpu, xml.cpu / text.cpu, round(xml.megabytes)

    header = "Document", "Models", "CPU s", "As text, CPU s", "Ratio", "MB"
    table(f"Markup beside the same words as text, best of {REPEATS}", header, beside_text())

    def novels_as():
        novels = bench.data / "raw/sv-1840-1905.txt"
        paragraphs = [html.escape(each) for each in novels.read_text("utf-8").splitlines() if each]
        documents = {
            "txt": novels.read_bytes(),
            "html": "".join(f"<p>{each}</p>\n" for each in paragraphs).encode(),
            "docx": test_docx.document(*map(test_docx.run, paragraphs)),
            "hocr": test_hocr.hocr(
                *map(test_hocr.line, paragraphs[: len(paragraphs) // 20])
            ).encode(),
        }
        for suffix, content in documents.items():
            (path := scratch / f"novels.{suffix}").write_bytes(content)
            result = timed(*HISTNORM, *commands["lev"], path)
            yield f"`.{suffix}`", round(len(content) / 1e6), result.cpu, round(result.megabytes)

    table(
        "The novels with lev, of which hOCR has a twentieth",
        ("File", "Size, MB", "CPU s", "MB"),
        novels_as(),
    )

    def streams():
        novels = bench.data / "raw/sv-1840-1905.txt"
        line, word = scratch / "line.txt", scratch / "word.txt"
        with line.open("wb") as one_line, word.open("wb") as one_word:
            for _ in range(6):
                one_line.write(novels.read_bytes().replace(b"\n", b" "))
                one_word.write(b"hvad" * 4_200_000)
        for name, path in ("The novels", novels), ("One line", line), ("One word", word):
            result = timed(*HISTNORM, *commands["lookup"], path)
            yield name, round(path.stat().st_size / 1e6), result.cpu, round(result.megabytes)

    table("Plain text with lookup", ("Text", "Size, MB", "CPU s", "MB"), streams())


def repeated(path, element, times):
    """A document with one element's content several times over."""
    content = re.compile(rf"(?<=<{element}>).*(?=</{element}>)", re.DOTALL)
    return content.sub(lambda found: found[0] * times, path.read_text(encoding="utf-8"))


def best(*arguments):
    return min((timed(*HISTNORM, *arguments) for _ in range(REPEATS)), key=lambda run: run.cpu)
