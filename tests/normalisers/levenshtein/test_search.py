from functools import cache
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.normalisers.levenshtein.edits import Edit, EditTable, Profile
from histnorm.normalisers.levenshtein.search import Limits, search
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import END, START, Sequences

EXACT = Limits(20, 100.0, 100_000, 100.0, heuristic_weight=0.0, compounds=False, unlisted=False)

words = st.text("abc", min_size=1, max_size=5)
sides = st.text("abc", max_size=2)
edits = st.builds(
    Edit,
    sides,
    sides,
    st.floats(-1, 5),
    st.sampled_from(["", "a", START]),
    st.sampled_from(["", "b", END]),
).filter(lambda edit: edit.old != edit.new and (edit.old or edit.cost > 0.5))


def distance(old, new, edits):
    marked = START + old + END

    @cache
    def rest(i, j):
        if (i, j) == (len(old), len(new)):
            return 0
        best = rest(i + 1, j + 1) if i < len(old) and old[i] == new[j : j + 1] else inf
        taken = set()
        for edit in edits:
            stop = i + len(edit.old)
            fits = (
                old.startswith(edit.old, i)
                and edit.left in ("", marked[i])
                and edit.right in ("", marked[stop + 1])
            )
            if fits and edit[:2] not in taken:
                taken.add(edit[:2])
                if new.startswith(edit.new, j):
                    best = min(best, edit.cost + rest(stop, j + len(edit.new)))
        return best

    return rest(0, 0)


@given(
    st.lists(words, min_size=1, max_size=3),
    st.dictionaries(words, st.integers(1, 99), min_size=1, max_size=10),
    st.lists(edits, max_size=25),
)
def test_the_search_finds_what_trying_every_word_finds(olds, counts, edits):
    lexicon, (table, ordered) = Lexicon.of(counts), EditTable.of(edits)
    hits = search(Sequences.marked(olds), table, lexicon, np.full(len(olds), np.inf), EXACT)
    found = dict(zip(zip(hits.owners.tolist(), hits.forms.strings()), hits.edit_costs))
    costs = {(n, new): distance(old, new, ordered) for n, old in enumerate(olds) for new in counts}
    assert found == pytest.approx({key: cost for key, cost in costs.items() if cost < inf})
    assert np.bincount(
        hits.paths.owners, table.costs[hits.paths.symbols[: hits.paths.offsets[-1]]], len(found)
    ) == pytest.approx(hits.edit_costs)


def best(word, edits, counts):
    return Speller(Profile(edits), [Lexicon.of(counts)]).candidates([word])[0][0].form


def test_frequency_outweighs_a_listed_old_spelling():
    assert best("af", [Edit("f", "v", 2)], {"af": 1, "av": 300}) == "av"
    assert best("af", [Edit("f", "v", 2)], {"af": 1, "av": 3}) == "af"


def test_compounds_and_hyphenated_words_go_part_by_part():
    counts, edits = {"kvarn": 5, "sten": 5, "liv": 5}, [Edit("q", "k", 2), Edit("f", "v", 2)]
    assert best("qvarnsten", edits, counts) == "kvarnsten"
    assert best("qvarn-lif", edits, counts) == "kvarn-liv"


def test_the_least_limit_on_states_leaves_room_for_an_added_lexicon():
    lexicons = [Lexicon.of({"av": 1}), Lexicon.of({"ab": 1})]
    speller = Speller(Profile([Edit("f", "v", 2)]), lexicons, Limits(states=1))
    assert [found[0].form for found in speller.candidates(["af"] * 1000)] == ["af"] * 1000
