"""The three ways to judge normalisers: on gold pairs, by tagging, and on text with no gold.

An experiment's `run` measures one system. Its `conclude` adds the figures that compare them all.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress

import numpy as np

from histnorm.evaluation.calibration import expected_calibration_error
from histnorm.evaluation.examples import Difference, differences
from histnorm.evaluation.materials import Batches, words_of
from histnorm.evaluation.results import SystemResult, TaggerResult
from histnorm.evaluation.significance import estimate
from histnorm.evaluation.systems import NONE, System, TrainingData, quietly
from histnorm.evaluation.words import equal, percent, word_scores
from histnorm.models import registry
from histnorm.normalisers.levenshtein.profiles import GENERIC
from histnorm.support.arrays import Flags
from histnorm.support.errors import HistnormError
from histnorm.taggers.base import Tagger
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs, Split
from histnorm.text.tagged import Tagged

# The disagreements that are kept, for the report and the JSON.
_DISAGREEMENTS = 200


class WordExperiment:
    """With several `splits`, a method is trained for each, and its answers are scored together."""

    def __init__(
        self, splits: Sequence[Split], training: TrainingData, curve: Sequence[int]
    ) -> None:
        self._splits, self._training = splits, training
        self.gold = sum((split.held_out for split in splits), Pairs())
        total = min(len(split.trained) for split in splits)
        self._curve = [*sorted({size for size in curve if size < total}), total] if curve else []
        self._hits: dict[str, Flags] = {}

    def run(self, system: System, row: SystemResult) -> None:
        gold, forms, confidences, is_seen = self.gold, list[str](), list[float](), list[bool]()
        for trained, held_out in self._splits:
            if self.retrains(system):
                system.train(replace(self._training, pairs=trained))
            batch = _answers(system, held_out)
            forms += batch.norms
            confidences += batch.confidences
            seen = set(trained.originals or system.known(held_out.originals))
            is_seen += map(seen.__contains__, held_out.originals)
        self._hits[row.name] = hits = equal(gold.moderns, forms)
        has_learnt = self._training.pairs or any(is_seen)
        row.words = word_scores(gold, forms, np.array(is_seen) if has_learnt else None)
        row.errors = differences(gold.originals, {"gold": gold.moderns, "given": forms})
        if row.method != NONE:
            row.calibration_error = expected_calibration_error(confidences, hits)
        if system.backend and system.normaliser.learns_from == "pairs":
            row.curve = {size: self._after(size, system) for size in self._curve}

    def conclude(self, rows: Sequence[SystemResult], seed: int) -> None:
        hits = np.array([self._hits[row.name] for row in rows])
        for row, found in zip(rows, estimate([(hits, self.gold.breaks)], seed)):
            row.estimate = found

    def retrains(self, system: System) -> bool:
        return len(self._splits) > 1

    def _after(self, size: int, system: System) -> float:
        """The accuracy of the system's method when trained on the first so many pairs.

        It starts from the generic profile, since a language's own may have seen this corpus.
        """
        assert system.backend
        settings = {"lang": system.normaliser.lang}  # a few pairs might not show it
        if system.normaliser.get_params().get("period", "") is None:
            settings["period"] = GENERIC
        forms = []
        for trained, held_out in self._splits:
            smaller = System(system.backend(**settings))
            with quietly():
                replace(self._training, pairs=trained[:size]).fit(smaller.normaliser)
            forms += _answers(smaller, held_out).norms
        return 100 * float(equal(self.gold.moderns, forms).mean())


@dataclass
class TaggingTask:
    name: str
    gold: Tagged
    taggers: Mapping[str, Tagger]
    known: Batches = field(default_factory=list)
    """The words that the tagger was trained on, if that was done here."""

    @property
    def batch(self) -> Batch:
        return words_of(self.gold)


class TaggingExperiment:
    """With no `taggers`, each text is tagged by an `hmm` that is trained on the others."""

    def __init__(
        self, texts: Mapping[str, Tagged], taggers: Mapping[str, Tagger], training: TrainingData
    ) -> None:
        if not taggers and len(texts) < 2:
            raise HistnormError("--tagged needs a --tagger, or a second text to train one on")
        self._training = training
        self._sets_targets = not (taggers or training.targets)
        self._texts = [
            TaggingTask(name, gold, taggers) if taggers else _held_out(name, texts)
            for name, gold in texts.items()
        ]
        self._tags: dict[tuple[str, str, str], list[str]] = {}

    def run(self, system: System, row: SystemResult) -> None:
        for text in self._texts:
            if self.retrains(system):
                system.train(replace(self._training, known=text.known))
            batch = text.batch if row.method == NONE else system.annotated([text.batch])[0]
            for name, tagger in text.taggers.items():
                tagger.annotate(tagged := replace(batch))
                self._tags[row.name, name, text.name] = tagged.tags or []

    def conclude(self, rows: Sequence[SystemResult], seed: int) -> None:
        """Every normaliser with every tagger is one system, and is tested against the best."""
        texts = self._texts
        systems = [(row, tagger) for row in rows for tagger in texts[0].taggers]
        tags = [[self._tags[row.name, tagger, t.name] for t in texts] for row, tagger in systems]
        gold = [text.gold.tags for text in texts]
        hits = [np.array([equal(want, got[at]) for got in tags]) for at, want in enumerate(gold)]
        estimates = estimate([(each, t.batch.breaks) for each, t in zip(hits, texts)], seed)
        words = [word for text in texts for word in text.gold.words]
        for at, (row, tagger) in enumerate(systems):
            by_text = {text.name: 100 * float(each[at].mean()) for text, each in zip(texts, hits)}
            answers = {"gold": [*chain(*gold)], "given": [*chain(*tags[at])]}
            row.tagging[tagger] = TaggerResult(estimates[at], by_text, differences(words, answers))

    def retrains(self, system: System) -> bool:
        """Whether the system learns anew for each text, to aim at the words of its tagger."""
        return self._sets_targets and system.normaliser.learns_from == "text"


class TextExperiment:
    def __init__(self, documents: Sequence[Batches]) -> None:
        self._documents = documents
        self._words = [word for batch in chain(*documents) for word in batch.words]
        self._forms: dict[str, list[str]] = {}

    def run(self, system: System, row: SystemResult) -> None:
        batches = chain.from_iterable(map(system.annotated, self._documents))
        forms = list(chain.from_iterable(batch.norms for batch in batches))
        changed = ~equal(self._words, forms)
        row.tokens_changed = percent(changed)
        row.types_changed = 100 * len(set(compress(self._words, changed))) / len(set(self._words))
        if row.method != NONE:
            self._forms[row.name] = forms

    def conclude(self, rows: Sequence[SystemResult], seed: int) -> None:
        for row in rows:
            if (own := self._forms.get(row.name)) and len(self._forms) > 1:
                row.disagreement = {
                    name: 100 * float((~equal(own, forms)).mean())
                    for name, forms in self._forms.items()
                }

    def retrains(self, system: System) -> bool:
        return False

    def disagreements(self, of_last_two: bool) -> list[Difference]:
        forms = dict(list(self._forms.items())[-2 if of_last_two else 0 :])
        return differences(self._words, forms, _DISAGREEMENTS) if len(forms) > 1 else []


def _answers(system: System, gold: Pairs) -> Batch:
    return system.annotated([Batch(gold.originals, gold.breaks)])[0]


def _held_out(name: str, texts: Mapping[str, Tagged]) -> TaggingTask:
    others = sum((text for other, text in texts.items() if other != name), Tagged())
    tagger = registry.find("tagger", "hmm")().fit(others)
    return TaggingTask(name, texts[name], {"hmm": tagger}, [words_of(others)])
