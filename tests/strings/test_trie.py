import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, Trie

word_lists = st.lists(st.text("abſå𝔞", max_size=5), max_size=12)


@given(word_lists, word_lists)
def test_a_trie_finds_exactly_the_prefixes_of_its_words(words, queries):
    trie, _ = Trie.build(Sequences.of(words))
    found = trie.find(Sequences.of(queries)) != MISSING
    assert found.tolist() == [not q or any(w.startswith(q) for w in words) for q in queries]


@given(word_lists)
def test_nodes_spell_their_words(words):
    trie, nodes = Trie.build(Sequences.of(words))
    assert trie.spell(nodes).strings() == words
    assert np.array_equal(trie.find(Sequences.of(words)), nodes)


@given(word_lists)
def test_sequences_reverse_and_hash_like_their_strings(words):
    sequences = Sequences.of(words)
    assert sequences.backwards().strings() == [word[::-1] for word in words]
    hashes = sequences.hashes().tolist()
    assert len(set(hashes)) == len(set(words))
    assert hashes == [Sequences.of([word]).hashes()[0] for word in words]
