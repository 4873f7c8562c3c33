"""The `neural` tagger, as histnorm sees it."""

import hashlib
import json
import logging
import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np
import torch

from histnorm import HistnormError, Tagger
from histnorm.toolkit import (
    WORD_LIST_CREDIT,
    Batch,
    Pairs,
    Sentence,
    State,
    builtin_code,
    detect_language,
    key_of,
    shorten,
    word_pairs,
)
from histnorm_neural.checkpoints import Checkpoint, arrays, tensors
from histnorm_neural.default import DefaultRecipe
from histnorm_neural.devices import choose_device, full_precision
from histnorm_neural.layers import Network
from histnorm_neural.network import WordNetwork
from histnorm_neural.paper import CharacterNetwork, PaperRecipe
from histnorm_neural.raw import guess_pairs
from histnorm_neural.segments import groups
from histnorm_neural.training import Data, train

log = logging.getLogger("histnorm.neural")

# Words tagged at a time. More suits a GPU, and less a CPU's cache.
_CAPACITY = 2048
_LANGUAGE_SAMPLE = 3000


class NeuralTagger(Tagger):
    """Tags the original spelling. If a normaliser has run, its forms are a second opinion.

    `paper` gives Hardmeier's network and loss. `pos_weight` is λ, the weight of the tagged text
    against the pairs. `device` is `cpu`, `cuda` or `mps`; by default it is the best one present.
    """

    method = "neural"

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
        self._recipe = PaperRecipe if paper else DefaultRecipe
        self.paper, self.seed, self.device = paper, seed, choose_device(device)
        self.pos_weight = self._recipe.pos_weight if pos_weight is None else pos_weight
        self.steps = self._recipe.steps if steps is None else steps
        if not 0 < self.pos_weight <= 1:
            raise HistnormError(f"pos_weight is above 0 and at most 1, not {pos_weight}")
        if self.steps < 1:
            raise HistnormError(f"training takes at least one step, not {steps}")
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
        data = self._gather(sentences, pairs, raw)
        facts = self.settings(), data.tagged.sentences, data.pairs.originals, data.pairs.moderns
        fingerprint = hashlib.sha256(json.dumps(facts).encode()).hexdigest()
        log.info("training on %s", self.device)
        accelerators = [] if self.device.type == "cpu" else [self.device]
        with torch.random.fork_rng(accelerators, device_type=self.device.type):
            torch.manual_seed(self.seed)
            recipe = self._recipe(data)
            recipe.network.to(self.device)
            best = train(
                recipe, self.steps, self.pos_weight, self.seed, Checkpoint(checkpoint, fingerprint)
            )
        self.provenance |= {"best step": best.best_step, "validation error": round(best.error, 4)}
        self._use(recipe.network.half().float(), data.tagset)  # as precise as when it is saved
        often = Counter(map(key_of, data.tagged.words + data.pairs.originals))
        dotted = (key for key in often if key[-1:] == "." and key[0].isalpha())
        self._abbreviations = [key for key in dotted if often[key] > often[key[:-1]]]
        return self

    @torch.inference_mode()
    def annotate(self, batch: Batch, confidences: bool = False) -> None:
        spans = list(pairwise([*shorten(batch, batch.sentence_starts), len(batch)]))
        tags, odds = np.zeros(len(batch), int), np.zeros(len(batch))
        readers = [self.network.reader(batch)]
        if batch.readings is not None:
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

    @property
    def network(self) -> Network:
        if self._network is None:
            raise HistnormError("this tagger is not trained; call fit, or load a saved one")
        return self._network

    def abbreviations(self) -> Collection[str]:
        return self._abbreviations

    def settings(self) -> State:
        own = "paper", "pos_weight", "steps", "seed"
        return super().settings() | {name: getattr(self, name) for name in own}

    def state(self) -> State:
        halved = {name: each.half() for name, each in self.network.state_dict().items()}
        return {
            "blueprint": self.network.blueprint(),
            "weights": arrays(halved),
            "tags": self._tagset.tolist(),
            "abbreviations": self._abbreviations,
        }

    def restore(self, state: State) -> None:
        network = (CharacterNetwork if self.paper else WordNetwork)(**state["blueprint"])
        network.load_state_dict(tensors(state["weights"]))
        if len(state["tags"]) != state["blueprint"]["n_tags"]:
            raise ValueError("these are not the network's tags")
        self._use(network, state["tags"])
        self._abbreviations = state["abbreviations"]

    def _use(self, network: Network, tagset: list[str]) -> None:
        self._network, self._tagset = network.to(self.device).eval(), np.array(tagset, object)

    def _gather(
        self,
        sentences: Iterable[Sentence],
        pairs: Iterable[tuple[str, str]] | None,
        raw: Iterable[Sequence[str]] | None,
    ) -> Data:
        if self.paper and raw is not None:
            raise HistnormError("--raw does not apply to --paper")
        if self.paper and pairs is None and self.pos_weight < 1:
            raise HistnormError("--paper needs --pairs, unless --pos-weight is 1")
        tagged = self.prepare(sentences)
        words = Pairs() if pairs is None else word_pairs(pairs).with_corrections()
        self.provenance |= {"pairs": len(words), "files": tagged.files | words.files}
        if self.paper:
            return Data(tagged, words, None)
        lang = builtin_code(self.lang or detect_language(tagged.words[:_LANGUAGE_SAMPLE]))
        if lang:
            self.provenance |= {"word lists": f"{lang}, from {WORD_LIST_CREDIT}"}
        if raw is not None:
            words += guess_pairs(raw, words, lang)
        return Data(tagged, words, lang)
