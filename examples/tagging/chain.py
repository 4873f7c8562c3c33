"""Train a normaliser and a tagger, and chain them on a letter in old Swedish spelling.

The sentences beside this script were made up for it, and their tags are model-labelled.
"""

from pathlib import Path

import histnorm

HERE = Path(__file__).parent

normaliser = histnorm.LevenshteinNormaliser(lang="sv").fit(histnorm.read_pairs(HERE / "pairs.tsv"))
tagger = histnorm.HMMTagger().fit(histnorm.read_tagged(HERE / "modern.tsv"))
pipeline = histnorm.Pipeline(normaliser, tagger, tag_confidences=True)

for token in pipeline((HERE / "letter.txt").read_text(encoding="utf-8")):
    print(f"{token.text:<10}{token.norm:<10}{token.tag:<7}{token.tag_confidence:.2f}")
