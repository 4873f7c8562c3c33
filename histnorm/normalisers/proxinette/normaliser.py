"""The backend: what is learnt from the raw text in each mode, and how it is kept."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any, Self

import numpy as np

from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser, Variety
from histnorm.normalisers.proxinette.alternations import Alternations
from histnorm.normalisers.proxinette.brown_clusters import BrownClusters
from histnorm.normalisers.proxinette.contexts import Contexts
from histnorm.normalisers.proxinette.regularisers import ByPaper, Groups, TowardsKnown, WithinCorpus
from histnorm.normalisers.proxinette.search import Targets
from histnorm.normalisers.proxinette.similarity import Proxinette
from histnorm.normalisers.proxinette.vocabulary import Vocabulary, key
from histnorm.strings.trie import MISSING
from histnorm.support.arrays import Ints
from histnorm.support.errors import HistnormError
from histnorm.support.files import replacing
from histnorm.text.batch import Candidate
from histnorm.text.folding import compose, fold
from histnorm.text.guards import LONGEST_WORD, is_guarded
from histnorm.text.passage import passages
from histnorm.text.raw import raw_sentences
from histnorm.text.tokeniser import Tokeniser

log = logging.getLogger(__name__)

Text = str | Iterable[Sequence[str]]
"""Running text, whole or in parts, or sentences of words."""

# Time grows with the square of the clusters, and so does memory.
MOST_CLUSTERS = 2000
# With fewer tokens, a text has too few minimal pairs to show its alternations.
_AMPLE_TOKENS = 20_000
_NGRAM, _THRESHOLD = 2, 1e-6


class ProxinetteNormaliser(Normaliser):
    """Conflates spelling variants, learning from raw text alone.

    `paper` gives the method of Barteld et al., whose parameters are `clusters`, `ngram` and
    `threshold`, and whose ties `seed` breaks. The default method uses only `clusters`.
    """

    method = "proxinette"
    learns_from = "text"

    def __init__(
        self,
        lang: str | None = None,
        *,
        paper: bool = False,
        clusters: int = 50,
        ngram: int = _NGRAM,
        threshold: float = _THRESHOLD,
        seed: int = 0,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        if not 1 <= clusters <= MOST_CLUSTERS:
            raise HistnormError(f"clusters must be from 1 to {MOST_CLUSTERS}, not {clusters}")
        if ngram < 1:
            raise HistnormError(f"ngram must be at least 1, not {ngram}")
        if not 0 <= threshold <= 1:
            raise HistnormError(f"threshold must be from 0 to 1, not {threshold}")
        self.paper, self.clusters, self.ngram = paper, clusters, ngram
        self.threshold, self.seed = threshold, seed
        self._learnt: State = {}

    def fit(self, text: Text, known: Text | None = None) -> Self:
        """Learn from raw text. Other words will become `known` ones, or else the commonest."""
        if self.paper and known is None:
            raise HistnormError("the paper's method needs a text of known words; add --known FILE")
        if not self.paper and (self.ngram, self.threshold) != (_NGRAM, _THRESHOLD):
            log.warning("--ngram and --threshold have an effect only with --paper")
        known_text = [] if known is None else list(_sentences(known))
        known_tokens = Counter(chain.from_iterable(known_text))
        if known is not None and all(is_guarded(key(token)) for token in known_tokens):
            raise HistnormError("the known text has no words")
        vocabulary = Vocabulary.of(_sentences(text), known_text)
        words, counts = vocabulary.words, vocabulary.counts
        rows = np.flatnonzero([not is_guarded(word) for word in words])
        tokens = sum(vocabulary.attested.values())
        self._check_size(len(rows), tokens)

        clusters = BrownClusters.learn(counts, vocabulary.bigrams, self.clusters)
        learnt: State = {"attested": vocabulary.attested, "words": words, "counts": counts}
        learnt |= {"known": known_tokens, "clusters": clusters._asdict()}
        if not self.paper:
            spellings = [words[row] for row in rows.tolist()]
            contexts = Contexts.of(vocabulary, clusters.labels)
            alternations = Alternations.learn(spellings, rows, contexts)
            learnt["alternations"] = alternations._asdict()
            if known_tokens:
                learnt["contexts"] = contexts._asdict()
            else:
                targets = Targets(spellings, alternations)
                learnt["groups"] = Groups.learn(targets, rows, counts[rows], contexts)._asdict()
        self.provenance |= {"tokens": tokens, "words": len(words) - 1}
        self.restore(learnt)
        return self

    @property
    def attested(self) -> Mapping[str, int]:
        """The tokens of the raw text, with their counts."""
        attested: dict[str, int] = self.state()["attested"]
        return attested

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
        if not self._learnt:
            raise HistnormError(
                "proxinette needs a raw text: give a model from `histnorm train RAW -o MODEL "
                "--method proxinette` with --model, or in Python call fit"
            )
        return self._learnt

    def restore(self, state: State) -> None:
        self._learnt = state
        self._rows = {word: row for row, word in enumerate(state["words"])}
        for name in "_known", "_usual", "_regulariser":
            self.__dict__.pop(name, None)
        self.forget()

    def export(self, folder: Path) -> list[Path]:
        """Write the clusters as Liang's `paths`: the path in the tree, the word, and its count."""
        learnt = self.state()
        labels, paths = BrownClusters(**learnt["clusters"])
        rows = zip(
            map(paths.__getitem__, labels.tolist()), learnt["words"], learnt["counts"].tolist()
        )
        with replacing(folder / "paths") as file:
            for path, word, count in sorted(rows, key=lambda row: row[0])[1:]:  # not the boundary
                file.write(f"{path}\t{word}\t{count}\n".encode())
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

    @cached_property
    def _known(self) -> dict[str, str]:
        """How the known text writes its words. Where it has `ſo` and `so`, both stand."""
        known = self.state()["known"]
        return _spellings(known, key) | _spellings(known, compose)

    @cached_property
    def _usual(self) -> dict[str, str]:
        """How the raw text mostly writes each word."""
        return _spellings(self.attested, compose if self._known else key)

    @cached_property
    def _regulariser(self) -> Callable[[Sequence[str], Ints], Iterator[list[Candidate]]]:
        learnt = self._learnt
        usable = [word for word in learnt["words"] if 0 < len(word) <= LONGEST_WORD]
        words = [word for word in usable if word in self._known] if self._known else usable
        words = words if self.paper else list(filterfalse(is_guarded, words))
        rows = np.array([self._rows[word] for word in words])
        if self.paper:
            proxinette, labels = Proxinette(words, usable, self.ngram), learnt["clusters"]["labels"]
            return ByPaper(words, rows, proxinette, labels, self.threshold, self.seed)
        targets = Targets(words, Alternations(**learnt["alternations"]))
        if self._known:
            return TowardsKnown(targets, rows, Contexts(**learnt["contexts"]))
        return WithinCorpus(targets, rows, Groups(**learnt["groups"]))


def _spellings(counts: Mapping[str, int], key: Callable[[str], str]) -> dict[str, str]:
    """The commonest lower-case spelling under each key."""
    lowered = Counter[str]()
    for token, count in counts.items():
        lowered[token.strip().lower()] += count
    return {key(spelling): spelling for spelling, _ in reversed(lowered.most_common())}


def _sentences(text: Text) -> Iterator[Sequence[str]]:
    tokeniser = Tokeniser()
    for part in [text] if isinstance(text, str) else text:
        if isinstance(part, str):
            for passage in passages(part, tokeniser):
                yield from raw_sentences(passage.batch)
        else:
            yield part
