"""What a model file holds of a trained network, and the checks of it on loading."""

from typing import Any, NamedTuple, Self

import numpy as np

from histnorm.toolkit import State, rebuild, require
from histnorm_neural.checkpoints import arrays, tensors
from histnorm_neural.dictionary import LikelyTags
from histnorm_neural.layers import Network
from histnorm_neural.network import WordNetwork
from histnorm_neural.paper import CharacterNetwork


class Blueprint(NamedTuple):
    """The arguments of a network's constructor. The paper's network has no `dictionary`."""

    alphabet: str
    n_tags: int
    dictionary: LikelyTags | None = None

    def check(self) -> None:
        entries = (self.dictionary or {}).values()
        require(len(set(self.alphabet)) == len(self.alphabet) > 0, self.n_tags > 0)
        require(min(entries, default=0) >= 0, max(entries, default=0) < self.n_tags**2)


class NeuralState(NamedTuple):
    blueprint: dict[str, Any]
    weights: dict[str, Any]
    """Half-precision arrays, by their names in the network."""
    tags: list[str]
    abbreviations: list[str]

    @classmethod
    def of(cls, network: Network, tags: list[str], abbreviations: list[str]) -> Self:
        halved = {name: each.half() for name, each in network.state_dict().items()}
        return cls(network.blueprint(), arrays(halved), tags, abbreviations)

    @classmethod
    def read(cls, state: State) -> Self:
        saved = rebuild(cls, state)
        saved.check()
        return saved

    def check(self) -> None:
        require(len(set(self.tags)) == len(self.tags), all(self.tags))
        for array in self.weights.values():
            require(isinstance(array, np.ndarray) and array.dtype == np.float16)
            require(np.isfinite(array))

    def network(self) -> Network:
        """The blueprint decides which network this is, since `paper` may change after `fit`.

        Loading the weights checks their names and shapes.
        """
        blueprint = rebuild(Blueprint, Blueprint._field_defaults | self.blueprint)
        blueprint.check()
        alphabet, n_tags, dictionary = blueprint
        require(n_tags == len(self.tags))
        network = (
            CharacterNetwork(alphabet, n_tags)
            if dictionary is None
            else WordNetwork(alphabet, n_tags, dictionary)
        )
        network.load_state_dict(tensors(self.weights))
        return network
