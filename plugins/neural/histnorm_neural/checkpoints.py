"""Saving a training run as it goes, in histnorm's own file format."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from histnorm import HistnormError
from histnorm.toolkit import State, read_state, write_state

log = logging.getLogger("histnorm.neural")


class TrainingProgress(NamedTuple):
    step: int
    best_step: int
    error: float
    weights: Mapping[str, Tensor]
    """Those of the best step."""


@dataclass
class Checkpoint:
    """`fingerprint` stands for the data and the settings. Without a `path`, nothing is saved."""

    path: str | os.PathLike[str] | None
    fingerprint: str

    def save(
        self, network: nn.Module, optimiser: torch.optim.Optimizer, at: TrainingProgress
    ) -> None:
        if self.path is None:
            return
        moments = optimiser.state_dict()["state"]
        state = {
            "fingerprint": self.fingerprint,
            "progress": at._asdict() | {"weights": arrays(at.weights)},
            "weights": arrays(network.state_dict()),
            "moments": {str(index): arrays(each) for index, each in moments.items()},
        }
        manifest = {"kind": "training checkpoint", "method": "neural", "step": at.step}
        write_state(self.path, manifest, state, compress=False)

    def resume(self, network: nn.Module, optimiser: torch.optim.Optimizer) -> TrainingProgress:
        """Put the network and the optimiser where the same training was interrupted."""
        state = self._read()
        if state is None:
            start = TrainingProgress(0, 0, inf, {})
            self.save(network, optimiser, start)  # an unwritable path is told now, not later
            return start
        network.load_state_dict(tensors(state["weights"]))
        moments = {int(index): tensors(each) for index, each in state["moments"].items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        at = TrainingProgress(
            **state["progress"] | {"weights": tensors(state["progress"]["weights"])}
        )
        log.info("resuming after step %d, from %s", at.step, self.path)
        return at

    def _read(self) -> State | None:
        if self.path is None or not Path(self.path).exists():
            return None
        state = read_state(self.path)
        if "fingerprint" not in state:
            raise HistnormError(f"{os.fspath(self.path)}: not a checkpoint; move it out of the way")
        if state["fingerprint"] != self.fingerprint:
            log.info("starting afresh: %s is of other data or settings", self.path)
            return None
        return state


def arrays(weights: Mapping[str, Tensor]) -> State:
    return {name: tensor.cpu().numpy() for name, tensor in weights.items()}


def tensors(state: State) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in state.items()}
