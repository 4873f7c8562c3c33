import numpy as np

from histnorm.text.batch import Batch

BATCH = Batch(list("abcdef"), [2, 6], list("0123456"), given={1: "B", 4: "E"})


def take(*tokens, batch=BATCH):
    return batch.take(np.array(tokens, int))


def test_taken_tokens_keep_their_gaps_breaks_and_given_forms():
    assert take(0, 1, 2) == Batch(list("abc"), [2], list("0123"), given={1: "B"})


def test_there_is_a_break_wherever_tokens_were_left_out():
    assert take(0, 3, 4) == Batch(list("ade"), [1], list("0345"), given={2: "E"})
    assert take(4, 5).sentence_starts == [0]


def test_all_tokens_are_the_batch_itself():
    assert take(*range(6)) is BATCH


def test_a_batch_without_gaps_gets_none():
    assert take(1, batch=Batch(list("abc"))).gaps is None
