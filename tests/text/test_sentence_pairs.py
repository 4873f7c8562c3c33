import pytest

from histnorm.text.alignment.sentences import by_word


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        (
            "Il eſt auec luy.",
            "Il est avec lui.",
            [("eſt", "est"), ("auec", "avec"), ("luy", "lui")],
        ),
        ("Voila dequoy il parle", "Voila de quoi il parle", [("dequoy", "de quoi")]),
        ("Sie kamen zu ſammen an", "Sie kamen zusammen an", [("zu ſammen", "zusammen")]),
        ("le pain & le vin", "le pain et le vin", [("&", "et")]),
        ("Ouy, i’y vay", "Oui, j’y vais", [("Ouy", "Oui"), ("i’y", "j’y"), ("vay", "vais")]),
        ("er kam / sah es", "er kam, sah es", [("/", ",")]),
        ("han kom ey hem", "han kom, ej hem", [("ey", "ej")]),
    ],
)
def test_words_are_paired_within_sentences(old, new, changed):
    assert [pair for pair in by_word([(old, new)]) if pair[0] != pair[1]] == changed


def test_a_few_spaces_do_not_make_words_sentences():
    rows = [("a", "b")] * 9 + [("anet kraut", "Anet Kraut")]
    assert list(by_word(rows)) == rows


def test_sentences_keep_their_breaks():
    assert by_word([("a b", "a b"), ("c d e", "c d e")]).breaks == [2]


def test_rows_whose_sides_differ_are_counted_and_slipped_columns_refused(cli, write):
    good, bad = "han gaf sig af\than gav sig av\n", "hon kom hem\tdet var vinter\n"
    train = "train", "-o", "m", "--method", "lookup"
    assert "a.tsv:3: the sides differ" in cli(*train, write("a.tsv", good * 2 + bad)).stderr
    assert "b.tsv:2: the sides" in cli(*train, write("b.tsv", good + bad * 2), fail=True).stderr
