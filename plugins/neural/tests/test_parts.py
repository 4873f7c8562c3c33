from itertools import chain, islice
from random import Random

import pytest
import torch

from histnorm.toolkit import Pairs, Tagged
from histnorm_neural import chunks, dictionary
from histnorm_neural.default import _virgule
from histnorm_neural.layers import Bidirectional
from histnorm_neural.paper import CharacterNetwork
from histnorm_neural.raw import guess_pairs
from histnorm_neural.respelling import Respeller
from histnorm_neural.spelling import skeleton
from histnorm_neural.training import TrainingCorpora


@pytest.mark.parametrize("kind", [torch.nn.GRU, torch.nn.LSTM])
def test_a_padded_layer_equals_one_sequence_at_a_time(kind):
    lengths, layer = [3, 1, 6, 2], Bidirectional(kind, 4, 5)
    inputs = torch.randn(sum(lengths), 4)
    slow = [
        torch.cat([layer.ahead(each)[0], layer.behind(each.flip(0))[0].flip(0)], 1)
        for each in inputs.split(lengths)
    ]
    grid = CharacterNetwork("a", 1).grid(lengths)
    torch.testing.assert_close(layer(inputs, grid), torch.cat(slow))


def test_the_papers_words_are_read_at_their_boundaries():
    network = CharacterNetwork(" abc", 2)
    grid, letters = network.grid([6]), torch.tensor([1, 2, 3, 1, 4, 1])  # " ab c "
    states = network.first(network.characters(letters), grid)
    ahead, behind = network.second(network.between(states), grid).chunk(2, 1)
    expected = network.combination(torch.cat([ahead[[3, 5]], behind[[0, 3]]], 1))
    torch.testing.assert_close(network.represent([["a"], ["ab", "c"]])[1:], expected)


@pytest.mark.parametrize(("length", "parts"), [(3, [3]), (30, [30]), (51, [25, 26]), (0, [])])
def test_segments_have_about_the_wanted_length(length, parts):
    cut = chunks.cut([range(length)], 25)
    assert list(map(len, cut)) == parts
    assert list(chain(*cut)) == list(range(length))


def test_an_epoch_has_every_segment_once_among_its_likes():
    data = [[n] * (1 + n % 4) for n in range(40)]
    epoch = list(islice(chunks.batches(data, 5, seed=0), 8))
    assert sorted(chain(*epoch)) == data
    assert all(len(set(map(len, batch))) == 1 for batch in epoch)


def test_validation_segments_are_not_trained_on():
    training, validation = chunks.hold_out(list(range(3000)))
    assert sorted(training + validation) == list(range(3000))
    assert len(validation) == 100


def test_edits_carry_over_from_the_pairs_to_other_words():
    words = ["kvinna", "kvar", "kvist", "kvav", "kvick", "kvot", "bekväm"]
    respeller = Respeller(Pairs.of((word.replace("kv", "xz"), word) for word in words))
    rng = Random(0)
    aged = [respeller.age(["Kvarn", "1648", "."], rng) for _ in range(300)]
    firsts = [words[0] for words in aged]
    assert firsts.count("Xzarn") > 50
    assert firsts.count("Kvarn") > 50
    assert {(number, stop) for _, number, stop in aged} == {("1648", ".")}


def test_without_pairs_the_common_habits_remain():
    rng, respeller = Random(0), Respeller(Pairs())
    assert {"wil", "vyl", "vill"} <= {respeller.age(["vil"], rng)[0] for _ in range(2000)}


def test_raw_text_becomes_pairs_with_its_sentences():
    raw = [["Hvad", "skrifver", "qvinnan", "?"], ["hon", "gaf", "ett", "bref", "."]] * 5
    guessed = guess_pairs(raw, Pairs(), "sv")
    assert {("qvinnan", "kvinnan"), ("gaf", "gav")} <= set(guessed)
    assert guessed.breaks[:2] == [4, 9]


def test_spellings_of_a_word_share_a_skeleton():
    assert skeleton("qwinnan") == skeleton("kvinnan") != skeleton("kvinnor")
    assert skeleton("thyll") == skeleton("til") == skeleton("tíl")


def test_the_dictionary_tells_verbs_from_nouns_by_their_paradigms(monkeypatch):
    stems = [a + b + c for a in "bfgl" for b in "aeo" for c in "mnr"]
    verbs, nouns = stems[::2], stems[1::2]
    lemmas = {stem + end: stem + "a" for stem in verbs for end in ("a", "ar", "ade")}
    lemmas |= {stem + end: stem for stem in nouns for end in ("", "ar", "en")}
    monkeypatch.setattr(dictionary, "lemmas", lambda _: lemmas)
    monkeypatch.setattr(dictionary, "frequencies", lambda _: dict.fromkeys(lemmas, 0.001))
    seen = [[(verb + "ar", "V"), (noun + "ar", "N")] for verb, noun in zip(verbs[1:], nouns[1:])]
    entries = dictionary.build_dictionary("sv", Tagged(seen), ["N", "V"])
    assert [entries[stem + "ar"] // 2 for stem in (nouns[0], verbs[0])] == [0, 1]
    assert entries[dictionary.ALIKE + skeleton(verbs[0] + "ar")] // 2 == 1


@pytest.mark.parametrize(
    ("slash", "old_text", "virgule"),
    [("BRACKET", "/", ("/", "BRACKET")), ("ADP", "/", ("/", "COMMA")), ("BRACKET", ",", None)],
)
def test_virgules_are_learnt_where_the_pairs_have_them(slash, old_text, virgule):
    tagged = Tagged([[(",", "COMMA"), ("(", "BRACKET"), ("/", slash)]])
    assert _virgule(TrainingCorpora(tagged, Pairs.of([(old_text, old_text)]), None)) == virgule
