"""Save a tiny model of every method, with its output: `python tests/released/save.py FOLDER`.

Run it once with each release that has a new model format. The language and its labels are invented.
"""

import json
import random
import sys
from pathlib import Path

import torch
from histnorm_neural import NeuralTagger

import histnorm

SYLLABLES = [consonant + vowel for consonant in "kvtsmrl" for vowel in "aeio"]
SHEET = (
    "original\tsuggestion\tcount\tconfidence\tcontext\tcorrection\n"
    "zeqa\tzeqa\t1\t0.5\t[zeqa]\tzega\n"
)
ARPA = "\\data\\\nngram 1=5\nngram 2=1\n\n\\1-grams:\n{}\n\\2-grams:\n-0.2\t{}\n\n\\end\\\n"


def arpa(first, second):
    tokens = "<unk>", "<s>", "</s>", first, second
    return ARPA.format("".join(f"-1\t{token}\t-0.1\n" for token in tokens), f"{first} {second}")


def aged(word, rng):
    word = word.replace("k", "q").replace("ti", "thy")
    return word.replace("v", rng.choice(["fw", "fw", "w", "v"]))


def sentences(count, words, rng):
    """Rows of (old, modern, tag), with a homograph, a join, a split, a name and an abbreviation."""
    for _ in range(count):
        first, second, third = rng.sample(words, 3)
        homograph = "ihn" if second[-1] in "ae" else "in"
        yield [
            (aged(first, rng).title(), first.title(), "NOUN"),
            (aged(second, rng), second, "VERB" if homograph == "ihn" else "ADJ"),
            ("in", homograph, "PRON" if homograph == "ihn" else "ADP"),
            rng.choice([
                ("zu ſam", "zusam", "ADV"), ("&", "et", "CCONJ"), ("idag", "i dag", "ADV"),
                ("Qongl.", "Kungl.", "ADJ"), ("hauß", "Haus", "NOUN"), ("Qvist", "Qvist", "PROPN"),
            ]),
            (aged(third, rng), third, "NOUN"),
            (".", ".", "PUNCT"),
        ]  # fmt: skip


def shrunk(tagger):
    """Round the network's weights and drop the small ones, so that its file compresses."""
    with torch.no_grad():
        for name, weights in tagger.network.named_parameters():
            step = 0.2 if name == "features.weight" else 0.1 if weights.numel() > 5000 else 0.01
            weights.copy_((weights / step).round() * step + 0.0)
    return tagger


def models(words, rows, scratch):
    pairs = [row[:2] for sentence in rows for row in sentence]
    old, modern = ([[row[side] for row in sentence] for sentence in rows] for side in (0, 1))
    tagged = [[row[1:] for row in sentence] for sentence in rows]
    files = {"sheet": SHEET, "lm": arpa("k", "a"), "word_lm": arpa("ihn", "et")}
    for name, content in files.items():
        (scratch / name).write_text(content, "utf-8")
    sheet = histnorm.read_pairs(scratch / "sheet")
    corrected, listed = type(sheet).of(pairs) + sheet, {"lang": "qaa", "lexicon": words}
    yield "lookup", histnorm.LookupNormaliser("qaa", exceptions={"idag": "idag"}).fit(corrected)
    yield "lev-untrained", histnorm.LevenshteinNormaliser(**listed, min_confidence=0.6)
    yield "lev", histnorm.LevenshteinNormaliser(**listed).fit(corrected)
    yield "lev-sheet", histnorm.LevenshteinNormaliser(**listed, period="generic").fit(sheet)
    yield "lev-paper", histnorm.LevenshteinNormaliser(**listed, paper=True).fit(pairs)
    yield "smt", histnorm.SMTNormaliser(**listed, period="trained").fit(corrected, modern=modern)
    yield "smt-kenlm", histnorm.SMTNormaliser(**listed).fit(pairs, lm=scratch / "lm")
    yield "ensemble", histnorm.EnsembleNormaliser(**listed).fit(corrected, modern=modern)
    yield (
        "ensemble-kenlm",
        histnorm.EnsembleNormaliser(**listed).fit(pairs[:300], word_lm=scratch / "word_lm"),
    )
    yield "proxinette", histnorm.ProxinetteNormaliser(clusters=5).fit(old)
    yield "proxinette-known", histnorm.ProxinetteNormaliser(clusters=5).fit(old, modern)
    yield "proxinette-paper", histnorm.ProxinetteNormaliser(clusters=5, paper=True).fit(old, modern)
    yield "hmm", histnorm.HMMTagger("qaa", morph_table={"zeqa": ["ADV"]}).fit(tagged)
    yield "neural", shrunk(NeuralTagger("qaa", steps=60).fit(tagged, pairs))
    yield "neural-paper", shrunk(NeuralTagger("qaa", steps=60, paper=True).fit(tagged, pairs))
    for name in files:
        (scratch / name).unlink()


def main(folder):
    rng = random.Random(0)
    words = sorted({"".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) for _ in range(500)})
    rng.shuffle(words)
    rows = list(sentences(600, words[40:], rng))
    text = " ".join(row[0] for sentence in sentences(12, words[:80], rng) for row in sentence)
    text = text.replace(" .", ".") + " Zeqa zeqa 1745 QAFWI.\n"
    (folder / "text.txt").write_text(text, "utf-8")
    for name, model in models(words, rows, folder):
        model.save(path := folder / f"{name}.model")
        if model.kind == "tagger":
            tokens = histnorm.Pipeline(None, histnorm.load(path), tag_confidences=True)(text)
            output = [(token.tag, round(token.tag_confidence, 4)) for token in tokens]
        else:
            tokens = histnorm.load(path).tokens(text)
            output = [(token.norm, round(token.confidence, 4)) for token in tokens]
        path.with_suffix(".json").write_text(json.dumps(output, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
