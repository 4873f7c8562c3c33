"""The HMM tagger: from a batch to slots, to emissions, to the best path."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from histnorm.models.store import State
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.taggers.base import Tagger
from histnorm.taggers.hmm.evidence import weigh
from histnorm.taggers.hmm.guesser import Weights
from histnorm.taggers.hmm.lexicon import Lexicon, Sightings
from histnorm.taggers.hmm.slots import Slots
from histnorm.taggers.hmm.training import MOST_TAGS, train
from histnorm.taggers.hmm.transitions import BOUNDARY, Transitions, Trigrams
from histnorm.taggers.hmm.viterbi import decode
from histnorm.text.batch import Batch
from histnorm.text.sampling import SAMPLE_SIZE
from histnorm.text.sentences import shorten
from histnorm.text.tagged import Sentence

# A text has virgules, and not just slashes, if it has one for every so many commas.
_COMMAS_PER_VIRGULE = 10


class HMMTagger(Tagger):
    """A trigram tagger that weighs all of a normaliser's candidates.

    `morph_table` maps words to the tags that they may have if the training data lacks them.
    """

    method = "hmm"

    def __init__(
        self,
        lang: str | None = None,
        *,
        morph_table: Mapping[str, Sequence[str]] | None = None,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.morph_table = {word: list(tags) for word, tags in (morph_table or {}).items()}
        self._lexicon: Lexicon | None = None

    def fit(self, sentences: Iterable[Sentence]) -> Self:
        self._use(*train(self.prepare(sentences)))
        return self

    def annotate(self, batch: Batch, confidences: bool = False) -> None:
        slots = Slots.of(batch, self.lexicon)
        virgules = self._read_virgules_as_commas(batch, slots)
        openers = np.repeat(batch.openers, np.diff(slots.starts))
        emissions, options = weigh(slots, self._analyses(slots.forms), openers)
        edges = slots.starts[[*shorten(batch, batch.sentence_starts), len(batch)]]
        tags, probabilities = decode(self._transitions, emissions, options, edges, confidences)
        tags = tags[slots.heads]
        if virgules:  # STTS tags them like brackets, but a slash that means `per` is no guide
            usual = self.lexicon.usual_tag
            like_brackets = usual("/") == usual("(") != BOUNDARY
            tags[batch.where("/".__eq__)] = usual("/" if like_brackets else ",")
        batch.tags = self._tagset[tags].tolist()
        batch.tag_confidences = probabilities[slots.heads].tolist() if confidences else None

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            raise HistnormError("this tagger is not trained; call fit, or load a saved one")
        return self._lexicon

    def abbreviations(self) -> Collection[str]:
        often = self.lexicon.frequency
        dotted = (key for key in self.lexicon.keys if key[-1:] == "." and key[0].isalpha())
        return [key for key in dotted if often(key) > often(key[:-1])]

    def sample(self) -> list[str]:
        tokens = self.lexicon.frequencies.cumsum()
        drawn = np.searchsorted(
            tokens, np.linspace(1, tokens[-1], min(int(tokens[-1]), SAMPLE_SIZE))
        )
        return [self.lexicon.keys[index] for index in drawn.tolist()]

    def state(self) -> State:
        return {
            "words": self.lexicon.keys,
            "tags": self._tagset.tolist(),
            "sightings": self.lexicon.sightings,
            "trigrams": self._trigrams,
            "guesser": self.lexicon.guesser.weights,
            "morph_table": self.morph_table,
        }

    def restore(self, state: State) -> None:
        tagset = state["tags"][:MOST_TAGS]
        lexicon = Lexicon(state["words"], Sightings(**state["sightings"]), len(tagset))
        lexicon.guesser.use(Weights(**state["guesser"]))
        self.morph_table = state["morph_table"] | self.morph_table
        self._use(tagset, lexicon, Trigrams(**state["trigrams"]))

    def _use(self, tagset: list[str], lexicon: Lexicon, trigrams: Trigrams) -> None:
        ids = {tag: index for index, tag in enumerate(tagset) if tag}
        table = {
            word: [ids[t] for t in tags if t in ids] for word, tags in self.morph_table.items()
        }
        if table and not any(table.values()):
            raise HistnormError("no tag in the morphological table is one of the tagger's")
        self._tagset, self._lexicon, self._trigrams = np.array(tagset, object), lexicon, trigrams
        self._transitions = Transitions.estimate(trigrams, lexicon.state_tags)
        self._analyses = Memo(partial(lexicon.analyse, table=table))

    def _read_virgules_as_commas(self, batch: Batch, slots: Slots) -> bool:
        """Old prints have `/` where the training text has a comma, which is what context needs."""
        often = self.lexicon.frequency
        if "/" not in batch.types or often("/") * _COMMAS_PER_VIRGULE >= often(","):
            return False
        if batch.words.count("/") * _COMMAS_PER_VIRGULE < batch.words.count(","):
            return False
        slots.forms = ["," if form == "/" else form for form in slots.forms]
        return True
