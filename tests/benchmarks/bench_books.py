"""Untrained `lev` on whole books, and on modern text that it must leave alone."""

import runpy
from collections import defaultdict
from functools import cache

import numpy as np

import histnorm
from histnorm.evaluation.calibration import expected_calibration_error
from histnorm.formats.corpus import read_sentences
from tests.benchmarks.harness import table

TREEBANKS = "lemmas/*/modern.conllu", "tagged/*-modern/*.tsv", "tagged/sv-upos/*.tsv"
SURE = 0.99


def run(bench):
    scorer = runpy.run_path(str(bench.folder / "score_books.py"))
    books = defaultdict(list)
    for path in sorted(bench.data.glob("books/*/dev/*.tsv")):
        books[scorer["language"](path)].append(path)

    @cache
    def answers(path, lang):
        return book_answers(bench, path, lang, scorer["key"])

    def rates(lang, given):
        each = [scorer["rates"]([row[:3] for row in answers(path, given)]) for path in books[lang]]
        return scorer["means"](each), sum(book["errors"] > book["unchanged"] for book in each)

    def by_language():
        for lang, paths in books.items():
            (given, worse), (detected, _) = rates(lang, lang), rates(lang, None)
            figures = (each[name] for each in (given, detected) for name in ("errors", "wrong"))
            yield lang, len(paths), given["unchanged"], *figures, worse

    header = "books", "errors before", "errors", "wrong changes", "errors, no `--lang`"
    header += "wrong changes, no `--lang`", "books made worse"
    table("Dev books, per 1,000 words", ["", *header], by_language())
    rows = [row for lang, paths in books.items() for path in paths for row in answers(path, lang)]
    table("The confidence of changes in all dev books", ["", "%"], calibration(rows))
    header = "words", "changed", "without ß → ss"
    table("Modern text, per 1,000 words", ["", *header], modern_texts(bench))


def annotated(bench, sentences, lang, model=None):
    """The tokens of a file with one on each line, as the command gives them."""
    path = bench.scratch / "tokens.tsv"
    path.write_text("\n\n".join(map("\n".join, sentences)) + "\n", "utf-8")
    return histnorm.read_tokens(path, normaliser=model, lang=lang, read_as="tsv")


def book_answers(bench, path, lang, key, model=None):
    """The scorer's `answers`, with confidences, and also where no language is given."""
    rows = [line.partition("\t")[::2] for line in path.read_text("utf-8").split("\n")[:-1]]
    words = [word for old, _ in rows for word in old.split(" ")]
    tokens, found = iter(annotated(bench, [words], lang, model)), []
    for old, gold in rows:
        own = [next(tokens) for word in old.split(" ") if word]
        if any(map(str.isalpha, old)):
            got = "".join(token.norm for token in own)
            confidence = np.prod([token.confidence for token in own])
            found.append((key(old), key(gold), key(got), confidence))
    return found


def calibration(rows):
    changes = [(sure, got == gold) for old, gold, got, sure in rows if got != old]
    confidences, right = map(np.array, zip(*changes))
    yield "calibration error", 100 * expected_calibration_error(confidences, right)
    yield f"changes with a confidence of {SURE} or more", 100 * np.mean(confidences >= SURE)
    yield "those of them that are right", 100 * right[confidences >= SURE].mean()


def modern_texts(bench):
    """The German ones have text from before 1996, whose `daß` is rightly changed."""
    for path in (path for pattern in TREEBANKS for path in sorted(bench.data.glob(pattern))):
        tokens = annotated(bench, read_sentences(path), path.parent.name[:2])
        words = [token for token in tokens if any(map(str.isalpha, token.text))]
        changed = [token for token in words if token.norm != token.text]
        others = [t for t in changed if t.norm.replace("ß", "ss") != t.text.replace("ß", "ss")]
        rates = (1000 * len(each) / len(words) for each in (changed, others))
        yield path.relative_to(bench.data).as_posix(), len(words), *rates
