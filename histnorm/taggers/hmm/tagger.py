"""The HMM tagger: from a batch to slots, to emissions, to the best path."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from histnorm.models.store import State
from histnorm.support import checks
from histnorm.support.arrays import require, within
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.support.records import rebuild
from histnorm.taggers.base import Tagger
from histnorm.taggers.hmm.confusion_network import ConfusionNetwork
from histnorm.taggers.hmm.evidence import weigh
from histnorm.taggers.hmm.guesser import GuesserWeights
from histnorm.taggers.hmm.lexicon import Analysis, TagCounts, TagLexicon
from histnorm.taggers.hmm.training import MOST_TAGS, train
from histnorm.taggers.hmm.transitions import BOUNDARY, Transitions, Trigrams
from histnorm.taggers.hmm.viterbi import decode
from histnorm.taggers.punctuation import abbreviations_in, has_virgules, virgule_tag
from histnorm.text.batch import Batch
from histnorm.text.sampling import SAMPLE_SIZE
from histnorm.text.sentences import shorten
from histnorm.text.tagged import Sentence


class HMMState(NamedTuple):
    """What a model file holds. The probabilities are estimated from it on loading."""

    words: list[str]
    tags: list[str]
    counts: TagCounts
    trigrams: Trigrams
    guesser: GuesserWeights
    morph_table: dict[str, list[str]]

    def check(self) -> None:
        words, tags, counts = self.words, self.tags, self.counts
        require(len(set(words)) == len(words) > 0, len(set(tags)) == len(tags) <= MOST_TAGS)
        require(tags[:1] == [""], within(counts.tags, BOUNDARY + 1, len(tags) - 1))
        require(within(counts.words, 0, len(words) - 1))
        require(np.bincount(counts.words, counts.counts.sum(axis=1), len(words)) > 0)


class HMMTagger(Tagger):
    """A trigram tagger that weighs all of a normaliser's candidates.

    `morph_table` maps words to the tags that they may have if the training data lacks them.
    """

    method = "hmm"
    setting_checks: ClassVar[Mapping[str, checks.Check]] = {
        "morph_table": checks.table(checks.strings)
    }

    def __init__(
        self,
        lang: str | None = None,
        *,
        morph_table: Mapping[str, Sequence[str]] | None = None,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.morph_table = {} if morph_table is None else morph_table
        self._lexicon: TagLexicon | None = None

    def fit(self, sentences: Iterable[Sentence]) -> Self:
        self._use(*train(self.prepare(sentences)))
        return self

    def annotate(self, batch: Batch, confidences: bool = False) -> None:
        slots = ConfusionNetwork.of(batch, self.lexicon)
        virgules = self._read_virgules_as_commas(batch, slots)
        openers = np.repeat(batch.openers, np.diff(slots.starts))
        emissions, options = weigh(slots, self._analyses(slots.forms), openers)
        edges = slots.starts[[*shorten(batch, batch.sentence_starts), len(batch)]]
        tags, probabilities = decode(self._transitions, emissions, options, edges, confidences)
        tags = tags[slots.heads]
        if virgules:
            tags[batch.among(["/"])] = virgule_tag(self.lexicon.usual_tags("/(,"))
        batch.tags = self._tagset[tags].tolist()
        batch.tag_confidences = probabilities[slots.heads].tolist() if confidences else None

    @property
    def lexicon(self) -> TagLexicon:
        if self._lexicon is None:
            raise HistnormError("this tagger is not trained; call fit, or load a saved one")
        return self._lexicon

    def abbreviations(self) -> Collection[str]:
        return abbreviations_in(dict(zip(self.lexicon.keys, self.lexicon.frequencies.tolist())))

    def sample(self) -> list[str]:
        tokens = self.lexicon.frequencies.cumsum()
        drawn = np.searchsorted(
            tokens, np.linspace(1, tokens[-1], min(int(tokens[-1]), SAMPLE_SIZE))
        )
        return [self.lexicon.keys[index] for index in drawn.tolist()]

    def state(self) -> State:
        return HMMState(
            words=self.lexicon.keys,
            tags=self._tagset.tolist(),
            counts=self.lexicon.tag_counts,
            trigrams=self._trigrams,
            guesser=self.lexicon.guesser.weights,
            morph_table={word: list(tags) for word, tags in self.morph_table.items()},
        )._asdict()

    def restore(self, state: State) -> None:
        saved = rebuild(HMMState, state)
        lexicon = TagLexicon(saved.words, saved.counts, len(saved.tags))
        lexicon.guesser.use(saved.guesser)
        self.morph_table = {**saved.morph_table, **self.morph_table}
        self._use(saved.tags, lexicon, saved.trigrams)
        self._transitions.check()

    def _use(self, tagset: list[str], lexicon: TagLexicon, trigrams: Trigrams) -> None:
        self._tagset, self._lexicon, self._trigrams = np.array(tagset, object), lexicon, trigrams
        self._transitions = Transitions.estimate(trigrams, lexicon.state_tags)
        self._allowed_tags()  # a table of another tagset is refused now, not at the first word

    @cached_property
    def _analyses(self) -> Memo[Analysis]:
        return Memo(partial(self.lexicon.analyse, table=self._allowed_tags()))

    def _allowed_tags(self) -> dict[str, list[int]]:
        """The morphological table, with tags as their numbers."""
        ids = {tag: index for index, tag in enumerate(self._tagset) if tag}
        table = {
            word: [ids[t] for t in tags if t in ids] for word, tags in self.morph_table.items()
        }
        if table and not any(table.values()):
            raise HistnormError("no tag in the morphological table is one of the tagger's")
        return table

    def _read_virgules_as_commas(self, batch: Batch, slots: ConfusionNetwork) -> bool:
        """If the text has virgules and the training text has commas, replace `/` with `,`."""
        slashes, commas = map(self.lexicon.frequency, "/,")
        if "/" not in batch.types or not commas or has_virgules(slashes, commas):
            return False
        if not has_virgules(*map(batch.words.count, "/,")):
            return False
        slots.forms = ["," if form == "/" else form for form in slots.forms]
        return True
