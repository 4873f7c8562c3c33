"""Parse old text with a modern spaCy pipeline, and carry the analysis back to the old tokens.

Usage: python parse.py PIPELINE FILE, where PIPELINE is a name such as en_core_web_sm, or a folder.
"""

import sys

import spacy
from spacy.tokens import Doc

import histnorm

nlp = spacy.load(sys.argv[1])
tokens = histnorm.read_tokens(sys.argv[2], lang=nlp.lang)

# A form can be several words (`zuthun → zu tun`), or none if its token joined the one before.
words = [(number, word) for number, token in enumerate(tokens) for word in token.norm.split()]
owners = [number for number, _ in words]
doc = nlp(Doc(nlp.vocab, [word for _, word in words]))

# A token gets the relation of the word in it that is nearest to the root.
chosen = {}
for word in sorted(doc, key=lambda word: len(list(word.ancestors))):
    chosen.setdefault(owners[word.i], word)

for number, token in enumerate(tokens):
    word = chosen.get(number)
    relation, head = (word.dep_, owners[word.head.i]) if word else ("goeswith", number - 1)
    print(token.address, token.text, relation, tokens[head].address, tokens[head].text, sep="\t")
