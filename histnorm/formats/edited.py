"""The forms that an editor has given the words of a text, as training pairs."""

from collections.abc import Mapping

from histnorm.text.alignment.sentences import by_word
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs


def edited_pairs(batch: Batch, forms: Mapping[int, str]) -> Pairs:
    """The tokens that have a form, paired with it. A token that has none ends the sentence.

    A token whose form is empty is joined to the one before it.
    """
    pairs, breaks = Pairs(), set(batch.breaks)
    for index in filter(forms.get, sorted(forms)):
        end, original = index + 1, batch.words[index]
        while forms.get(end) == "":
            original += " " * bool(batch.gaps is None or batch.gaps[end]) + batch.words[end]
            end += 1
        if pairs and (index in breaks or index - 1 not in forms):
            pairs.breaks.append(len(pairs))
        pair = original, forms[index]
        for old, new in by_word([pair]) if " " in original else [pair]:
            pairs.originals.append(old)
            pairs.moderns.append(new)
    return pairs
