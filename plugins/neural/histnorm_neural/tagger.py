"""The `neural` tagger, as histnorm sees it."""

import hashlib
import json
import logging
import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
import torch

from histnorm import HistnormError, Tagger
from histnorm.toolkit import (
    WORD_LIST_CREDIT,
    Batch,
    Pairs,
    Sentence,
    State,
    abbreviations_in,
    builtin_code,
    checks,
    detect_language,
    even_sample,
    key_of,
    shorten,
    word_pairs,
)
from histnorm_neural.checkpoints import Checkpoint
from histnorm_neural.chunks import groups
from histnorm_neural.default import DefaultRecipe
from histnorm_neural.devices import check_device, choose_device, full_precision
from histnorm_neural.layers import Network
from histnorm_neural.paper import PaperRecipe
from histnorm_neural.raw import guess_pairs
from histnorm_neural.saving import NeuralState
from histnorm_neural.training import TrainingCorpora, train

log = logging.getLogger("histnorm.neural")

# Words tagged at a time. More suits a GPU, and less a CPU's cache.
_CAPACITY = 2048


def _pos_weight(name: str, value: object) -> float:
    if not (weight := checks.number(0, 1)(name, value)):
        raise checks.refusal(name, "above 0", value)
    return float(weight)


class NeuralTagger(Tagger):
    """Tags the original spelling. If the batch has modern forms, the two scores are averaged.

    `paper` gives Hardmeier's network and loss. `pos_weight` is λ, the weight of the tagged text
    against the pairs. `device` is `cpu`, `cuda` or `mps`; by default it is the best one present.
    A change of `device` takes effect at once, and a change of the others at the next `fit`.
    """

    method = "neural"
    setting_checks: ClassVar[Mapping[str, checks.Check]] = {
        "paper": checks.flag,
        "pos_weight": checks.optional(_pos_weight),
        "steps": checks.optional(checks.integer(1)),
        "seed": checks.integer(0, 2**64 - 1),
        "device": check_device,
    }

    def __init__(
        self,
        lang: str | None = None,
        *,
        paper: bool = False,
        pos_weight: float | None = None,
        steps: int | None = None,
        seed: int = 0,
        device: str | None = None,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.paper, self.pos_weight, self.steps = paper, pos_weight, steps
        self.seed, self.device = seed, device
        self._network: Network | None = None
        self._abbreviations: list[str] = []

    def fit(
        self,
        sentences: Iterable[Sentence],
        pairs: Iterable[tuple[str, str]] | None = None,
        raw: Iterable[Sequence[str]] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Self:
        """Learn from modern tagged sentences, spelling `pairs` and `raw` historical sentences.

        The run is saved to `checkpoint` as it goes, and resumes from there if that file exists.
        """
        kind = PaperRecipe if self.paper else DefaultRecipe
        for name in "pos_weight", "steps":
            if getattr(self, name) is None:
                self.infer(name, getattr(kind, name))
        assert self.pos_weight and self.steps
        data, device = self._gather(sentences, pairs, raw), choose_device(self.device)
        facts = self.settings(), data.tagged.sentences, data.pairs.originals, data.pairs.moderns
        fingerprint = hashlib.sha256(json.dumps(facts).encode()).hexdigest()
        log.info("training on %s", device)
        accelerators = [] if device.type == "cpu" else [device]
        with torch.random.fork_rng(accelerators, device_type=device.type):
            torch.manual_seed(self.seed)
            recipe = kind(data)
            recipe.network.to(device)
            best = train(
                recipe, self.steps, self.pos_weight, self.seed, Checkpoint(checkpoint, fingerprint)
            )
        self.provenance |= {"best step": best.best_step, "validation error": round(best.error, 4)}
        self._use(recipe.network.half().float(), data.tagset)  # as precise as when it is saved
        counts = Counter(map(key_of, data.tagged.words + data.pairs.originals))
        self._abbreviations = abbreviations_in(counts)
        return self

    @torch.inference_mode()
    def annotate(self, batch: Batch, confidences: bool = False) -> None:
        spans = list(pairwise([*shorten(batch, batch.sentence_starts), len(batch)]))
        tags, odds = np.zeros(len(batch), int), np.zeros(len(batch))
        readers = [self.network.reader(batch)]
        if batch.has_forms:
            norms = [norm or word for norm, word in zip(batch.norms, batch.words)]
            readers.append(self.network.reader(Batch(norms)))
        for group in groups([end - start for start, end in spans], _CAPACITY):
            chosen = [spans[index] for index in group]
            places = np.concatenate([np.arange(*span) for span in chosen])
            with full_precision():
                best = torch.stack([read(chosen) for read in readers]).mean(0).softmax(1).max(1)
            tags[places], odds[places] = best.indices.cpu().numpy(), best.values.cpu().numpy()
        batch.tags = self._tagset[tags].tolist()
        batch.tag_confidences = odds.tolist() if confidences else None

    @cached_property
    @torch.inference_mode(False)  # weights that are moved while tagging must stay ordinary tensors
    def network(self) -> Network:
        if self._network is None:
            raise HistnormError("this tagger is not trained; call fit, or load a saved one")
        return self._network.to(choose_device(self.device))

    def abbreviations(self) -> Collection[str]:
        return self._abbreviations

    def settings(self) -> State:
        own = "paper", "pos_weight", "steps", "seed"
        return super().settings() | {name: getattr(self, name) for name in own}

    def state(self) -> State:
        return NeuralState.of(self.network, self._tagset.tolist(), self._abbreviations)._asdict()

    def restore(self, state: State) -> None:
        saved = NeuralState.read(state)
        self._use(saved.network(), saved.tags)
        self._abbreviations = saved.abbreviations
        self.forget()

    def _use(self, network: Network, tagset: list[str]) -> None:
        self._network, self._tagset = network.eval(), np.array(tagset, object)

    def _gather(
        self,
        sentences: Iterable[Sentence],
        pairs: Iterable[tuple[str, str]] | None,
        raw: Iterable[Sequence[str]] | None,
    ) -> TrainingCorpora:
        if self.paper and raw is not None:
            raise HistnormError("--raw does not apply to --paper")
        if self.paper and pairs is None and self.pos_weight != 1:
            raise HistnormError("--paper needs --pairs, unless --pos-weight is 1")
        tagged = self.prepare(sentences)
        if not isinstance(pairs, Pairs | Mapping | None):
            pairs = checks.pairs("pairs", pairs, "(old, modern) pairs, as from read_pairs")
        words = Pairs() if pairs is None else word_pairs(pairs).with_corrections()
        self.provenance |= {"pairs": len(words), "files": tagged.files | words.files}
        if self.paper:
            return TrainingCorpora(tagged, words, None)
        lang = builtin_code(self.lang or detect_language(even_sample(tagged.words)))
        if lang:
            self.provenance |= {"word lists": f"{lang}, from {WORD_LIST_CREDIT}"}
        if raw is not None:
            words += guess_pairs(raw, words, lang)
        return TrainingCorpora(tagged, words, lang)
