"""The backend: what is learnt from the raw text in each mode, and how it is kept."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.proxinette.alternations import Alternations, EditEvidence
from histnorm.normalisers.proxinette.brown_clusters import BrownClusters
from histnorm.normalisers.proxinette.contexts import NeighbourCounts
from histnorm.normalisers.proxinette.regularisers import ByPaper, Groups, TowardsKnown, WithinCorpus
from histnorm.normalisers.proxinette.search import Targets
from histnorm.normalisers.proxinette.similarity import Proxinette
from histnorm.normalisers.proxinette.spellings import SpellingSearch
from histnorm.normalisers.proxinette.vocabulary import BOUNDARY, Vocabulary, key
from histnorm.normalisers.variety import Variety
from histnorm.strings.trie import MISSING
from histnorm.support import checks
from histnorm.support.arrays import LARGEST, Ints, require, within
from histnorm.support.errors import HistnormError
from histnorm.support.files import replacing
from histnorm.support.records import rebuild
from histnorm.text.batch import Batch, Candidate
from histnorm.text.folding import compose, fold
from histnorm.text.guards import LONGEST_WORD, is_guarded
from histnorm.text.passage import passages
from histnorm.text.raw import raw_sentences
from histnorm.text.tokeniser import Tokeniser

log = logging.getLogger(__name__)

Text = str | Iterable[Sequence[str]]
"""Running text, whole or in parts, or sentences of words."""

# Time grows with the square of the clusters, and so does memory.
CLUSTERS, MOST_CLUSTERS = 50, 2000
# With fewer tokens, a text has too few minimal pairs to show its alternations.
_AMPLE_TOKENS = 20_000
_NGRAM, _THRESHOLD = 2, 1e-6


class ProxinetteState(NamedTuple):
    """What a model file holds. The paper's method has none of the last three parts."""

    attested: dict[str, int]
    words: list[str]
    counts: Ints
    known: dict[str, int]
    clusters: BrownClusters
    alternations: Alternations | None = None
    contexts: NeighbourCounts | None = None
    """Kept if there are `known` words."""
    groups: Groups | None = None
    """Kept if there are none."""

    def check(self) -> None:
        size = len(self.words)
        require(self.words[:1] == [BOUNDARY], len(set(self.words)) == size, bool(self.attested))
        require(self.counts.shape == self.clusters.labels.shape == (size,))
        require(within(self.counts, 0, LARGEST))
        require(min(chain(self.attested.values(), self.known.values())) >= 0)
        require(bool(self.known) == (self.groups is None))
        require((self.alternations is None) == (self.contexts is None and self.groups is None))
        require(self.contexts is None or len(self.contexts.offsets) == size + 1)


class ProxinetteNormaliser(Normaliser):
    """Conflates spelling variants, learning from raw text alone.

    `paper` gives the method of Barteld et al., whose parameters are `clusters`, `ngram` and
    `threshold`, and whose ties `seed` breaks. The default method uses only `clusters`.
    A change of `paper` or `clusters` takes effect at the next `fit`.
    """

    method = "proxinette"
    learns_from = "text"
    setting_checks: ClassVar[Mapping[str, checks.Check]] = {
        "paper": checks.flag,
        "clusters": checks.integer(1, MOST_CLUSTERS),
        "ngram": checks.integer(1),
        "threshold": checks.number(0, 1),
        "seed": checks.integer(0),
    }

    def __init__(
        self,
        lang: str | None = None,
        *,
        paper: bool = False,
        clusters: int = CLUSTERS,
        ngram: int = _NGRAM,
        threshold: float = _THRESHOLD,
        seed: int = 0,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.paper, self.clusters, self.ngram = paper, clusters, ngram
        self.threshold, self.seed = threshold, seed
        self._state: ProxinetteState | None = None

    def fit(self, text: Text, known: Text | None = None) -> Self:
        """Learn from raw text. Other words will become `known` ones, or else the commonest."""
        if self.paper and known is None:
            raise HistnormError("the paper's method needs a text of known words; add --known FILE")
        if not self.paper and (self.ngram, self.threshold) != (_NGRAM, _THRESHOLD):
            log.warning("--ngram and --threshold have an effect only with --paper")
        known_text = [] if known is None else list(_sentences("known", known))
        known_tokens = Counter(chain.from_iterable(known_text))
        if known is not None and all(is_guarded(key(token)) for token in known_tokens):
            raise HistnormError("the known text has no words")
        vocabulary = Vocabulary.of(_sentences("text", text), known_text)
        words, counts = vocabulary.words, vocabulary.counts
        rows = np.flatnonzero([not is_guarded(word) for word in words])
        tokens = sum(vocabulary.attested.values())
        self._check_size(len(rows), tokens)

        clusters = BrownClusters.learn(counts, vocabulary.bigrams, self.clusters)
        learnt = ProxinetteState(vocabulary.attested, words, counts, dict(known_tokens), clusters)
        if not self.paper:
            spellings = [words[row] for row in rows.tolist()]
            contexts = NeighbourCounts.of(vocabulary, clusters.labels)
            alternations = Alternations.learn(EditEvidence.of(spellings, rows, contexts))
            if known_tokens:
                learnt = learnt._replace(alternations=alternations, contexts=contexts)
            else:
                groups = Groups.learn(
                    Targets(spellings, alternations), rows, counts[rows], contexts
                )
                learnt = learnt._replace(alternations=alternations, groups=groups)
        self.provenance |= {"tokens": tokens, "words": len(words) - 1}
        self._state = learnt
        return self

    @property
    def attested(self) -> Mapping[str, int]:
        """The tokens of the raw text, with their counts."""
        return self._learnt.attested

    def spellings_of(self, words: Sequence[str]) -> list[list[str]]:
        """For each word, its spellings in the raw text, folded, and the commonest first.

        They are the words that get its form, and those that the wider `spelling_search` finds.
        """
        words, rows, search = checks.strings("words", words), self._rows, self.spelling_search
        keys = list(filterfalse(is_guarded, dict.fromkeys(map(key, words))))
        wider = dict(zip(keys, search.find(keys))) if search else {}
        spellings = []
        for word, form in zip(map(key, words), self._forms_of(words)):
            merged = self._merged.get(form, []) + self._merged.get(word, [])
            found = {word, form, *merged, *wider.get(word, ())} - {BOUNDARY}
            spellings.append(sorted(filter(rows.__contains__, found), key=rows.__getitem__))
        return spellings

    @cached_property
    def spelling_search(self) -> SpellingSearch | None:
        """The paper's method has none, since it learns no alternations."""
        learnt = self._learnt
        if not learnt.alternations:
            return None
        words = list(filterfalse(is_guarded, self._dictionary)) if learnt.known else self._targets
        rows = [self._rows[word] for word in words]
        corpus = Targets(words, learnt.alternations)
        return SpellingSearch(corpus, learnt.counts[rows], learnt.clusters.labels[rows])

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        known, usual = self._known, self._usual
        keys = list(dict.fromkeys(word for word in map(fold, words) if word not in known))
        rows = np.array([self._rows.get(word, MISSING) for word in keys], np.int64)
        found = dict(zip(keys, self._regulariser(keys, rows)))
        for word in map(str.lower, words):
            if (folded := fold(word)) in known:
                yield [Candidate(known.get(word, known[folded]))]
            elif len(found[folded]) == 1 and (known or folded not in usual):
                yield ()
            elif known:
                own = usual.get(word, word)
                yield [Candidate(known.get(form, own), p) for form, p in found[folded]]
            else:
                yield [Candidate(usual.get(form, form), p) for form, p in found[folded]]

    def settings(self) -> State:
        own = ("paper", "clusters", "ngram", "threshold", "seed")
        return super().settings() | {name: getattr(self, name) for name in own}

    def state(self) -> State:
        return {name: part for name, part in self._learnt._asdict().items() if part is not None}

    def restore(self, state: State) -> None:
        self._state = rebuild(ProxinetteState, ProxinetteState._field_defaults | state)
        self.forget()
        groups, targets = self._state.groups, len(self._targets)
        require(targets > 0, groups is None or len(groups.heads) == targets)

    def export(self, folder: Path) -> list[Path]:
        """Write the clusters as Liang's `paths`: the path in the tree, the word, and its count."""
        learnt = self._learnt
        labels, paths = learnt.clusters
        rows = zip(map(paths.__getitem__, labels.tolist()), learnt.words, learnt.counts.tolist())
        with replacing(folder / "paths") as file:
            for path, word, count in sorted(rows, key=lambda row: row[0])[1:]:  # not the boundary
                file.write(f"{path}\t{word}\t{count}\n".encode(errors="backslashreplace"))
        return [folder / "paths"]

    def _check_size(self, words: int, tokens: int) -> None:
        if not words:
            raise HistnormError("the raw text has no words to learn from")
        if self.paper and words <= self.clusters:
            raise HistnormError(
                f"the text has only {words} distinct words, too few for {self.clusters} clusters; "
                "add raw text, or lower --clusters"
            )
        if tokens < _AMPLE_TOKENS:
            log.warning(
                "a %d-token text is small, so few variants will be found; "
                "more raw text of the same language helps", tokens,
            )  # fmt: skip

    def _forms_of(self, words: list[str]) -> list[str]:
        """The folded form of each word, out of context."""
        batch = Batch(words, breaks=list(range(len(words))))
        self.annotate(batch, Variety(self.lang))
        return list(map(key, batch.norms))

    @cached_property
    def _merged(self) -> dict[str, list[str]]:
        """By form, the words that become it. The head of a group stays, so it is not looked up."""
        words, groups = self._dictionary, self._learnt.groups
        if groups:
            words = [self._targets[i] for i, head in enumerate(groups.heads.tolist()) if i != head]
        words, merged = [*words, *self.exceptions], defaultdict(list)
        for word, form in zip(words, self._forms_of(words)):
            merged[form].append(key(word))
        return merged

    @property
    def _learnt(self) -> ProxinetteState:
        if self._state is None:
            raise HistnormError(
                "proxinette needs a raw text: give a model from `histnorm train RAW -o MODEL "
                "--method proxinette` with --model, or in Python call fit"
            )
        return self._state

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._learnt.words)}

    @cached_property
    def _known(self) -> dict[str, str]:
        """How the known text writes its words. Where it has `ſo` and `so`, both stand."""
        known = self._learnt.known
        return _spellings(known, key) | _spellings(known, compose)

    @cached_property
    def _usual(self) -> dict[str, str]:
        """How the raw text mostly writes each word."""
        return _spellings(self.attested, compose if self._known else key)

    @cached_property
    def _dictionary(self) -> list[str]:
        return [word for word in self._learnt.words if 0 < len(word) <= LONGEST_WORD]

    @cached_property
    def _targets(self) -> list[str]:
        """The words that others may become."""
        known = self._known
        words = [word for word in self._dictionary if word in known] if known else self._dictionary
        return list(filterfalse(is_guarded, words)) if self._learnt.alternations else words

    @cached_property
    def _regulariser(self) -> Callable[[Sequence[str], Ints], Iterator[list[Candidate]]]:
        """The learnt parts decide the mode, since `paper` may have changed after `fit`."""
        learnt, words = self._learnt, self._targets
        rows = np.array([self._rows[word] for word in words])
        if learnt.alternations and learnt.groups:
            return WithinCorpus(Targets(words, learnt.alternations), rows, learnt.groups)
        if learnt.alternations and learnt.contexts:
            return TowardsKnown(Targets(words, learnt.alternations), rows, learnt.contexts)
        proxinette = Proxinette(words, self._dictionary, self.ngram)
        return ByPaper(words, rows, proxinette, learnt.clusters.labels, self.threshold, self.seed)


def _spellings(counts: Mapping[str, int], key: Callable[[str], str]) -> dict[str, str]:
    """The commonest lower-case spelling under each key."""
    lowered = Counter[str]()
    for token, count in counts.items():
        lowered[token.strip().lower()] += count
    return {key(spelling): spelling for spelling, _ in reversed(lowered.most_common())}


def _sentences(name: str, text: Text) -> Iterator[Sequence[str]]:
    tokeniser = Tokeniser()
    for part in [text] if isinstance(text, str) else checks.items(name, text, "text or sentences"):
        if isinstance(part, str):
            for passage in passages(part, tokeniser):
                yield from raw_sentences(passage.batch)
        else:
            yield checks.strings(f"each sentence of {name}", part)
