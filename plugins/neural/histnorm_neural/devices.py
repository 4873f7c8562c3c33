"""Where the network runs."""

from contextlib import AbstractContextManager

import torch

from histnorm import HistnormError


def choose_device(name: str | None) -> torch.device:
    """The device of this name, or else the first present of CUDA, MPS and the CPU."""
    present = ["cuda"] * torch.cuda.is_available() + ["mps"] * torch.mps.is_available() + ["cpu"]
    numbered = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    if name is not None and name not in present + numbered:
        raise HistnormError(f"no device {name!r} here; choose from {', '.join(present + numbered)}")
    return torch.device(name or present[0])


def check_device(setting: str, name: str | None) -> str | None:
    """The check of a setting that names a device."""
    choose_device(name)
    return name


def full_precision() -> AbstractContextManager[object]:
    """cuDNN rounds recurrent layers to TF32, which would let a batch's shape tip a close tag."""
    return torch.backends.cudnn.flags(enabled=True, allow_tf32=False)
