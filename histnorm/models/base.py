"""What normalisers and taggers have in common: settings, training, and being saved."""

import functools
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from histnorm.models import store
from histnorm.models.store import State
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike


class Model(ABC):
    """A setting is an argument of the constructor, kept in the attribute of the same name.

    It is checked whenever it is set, and changing it drops every `cached_property` of the model.
    A subclass's `fit` is wrapped, so that it starts from scratch and a failure changes nothing.
    """

    kind: ClassVar[str]
    """The entry-point group after `histnorm.`, in the singular: `normaliser` or `tagger`."""
    method: ClassVar[str]
    """The entry point's name."""
    setting_checks: ClassVar[Mapping[str, checks.Check]] = {"lang": checks.optional(checks.string)}
    """A subclass lists only the checks of its own settings."""

    def __init__(self, lang: str | None = None, **unknown: object) -> None:
        refuse_unknown(type(self), unknown)
        self.inferred: frozenset[str] = frozenset()
        """The settings that were left open, and that `fit` has filled in from its data."""
        self.is_fitted = False
        self.provenance: State = {}
        """What `histnorm info` tells of the data: its size, hashes and credits."""
        self.lang = lang

    def __init_subclass__(cls) -> None:
        inherited = (vars(base).get("setting_checks", {}) for base in reversed(cls.__mro__))
        cls.setting_checks = {name: check for each in inherited for name, check in each.items()}
        if fit := vars(cls).get("fit"):
            cls.fit = _from_scratch(fit)  # type: ignore[attr-defined]

    # Settings

    def __setattr__(self, name: str, value: Any) -> None:
        if name in parameters(type(self)):
            if check := self.setting_checks.get(name):
                value = check(name, value)
            if name in vars(self) and value is not vars(self)[name]:
                self.inferred -= {name}
                self.forget()
        super().__setattr__(name, value)

    def infer(self, name: str, value: object) -> None:
        """Fill in a setting that was left open, until the next `fit`."""
        setattr(self, name, value)
        self.inferred |= {name}

    def forget(self) -> None:
        """Drop what was cached."""
        self.__dict__ = self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        """The attributes without what was cached, which need not go to another process."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), functools.cached_property)
        }

    def settings(self) -> State:
        """The constructor's arguments that are saved, as JSON values."""
        return {"lang": self.lang}

    # scikit-learn's protocol

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, as they were given."""
        kept = {name: vars(self)[name] for name in parameters(type(self)) if name in vars(self)}
        return kept | self.settings() | dict.fromkeys(self.inferred)

    def set_params(self, **settings: object) -> Self:
        refuse_unknown(type(self), settings.keys() - parameters(type(self)))
        for name, value in settings.items():
            setattr(self, name, value)
        return self

    def __sklearn_clone__(self) -> Self:
        return type(self)(**self.get_params())

    def __sklearn_tags__(self) -> Any:
        """scikit-learn's searches and cross-validation ask for these. `fit` takes no `y`."""
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))

    # Saving

    @abstractmethod
    def state(self) -> State:
        """What `fit` has learnt."""

    @abstractmethod
    def restore(self, state: State) -> None:
        """Take back what `state` gave."""

    def whole_state(self) -> State:
        """A backend's `state`, with what its base class has learnt beside it."""
        return self.state()

    def restore_whole(self, state: State) -> None:
        self.restore(state)

    def manifest(self) -> State:
        return {
            "kind": self.kind,
            "method": self.method,
            "settings": self.settings(),
            "inferred": sorted(self.inferred),
            "provenance": self.provenance,
        }

    def save(self, path: PathLike, force: bool = False) -> None:
        """Write the model's file. Only with `force` does it replace a file that is no model."""
        store.save(path, self.manifest(), self.whole_state(), force)

    def export(self, folder: Path) -> list[Path]:
        """Write the model's parts in other tools' formats, and return the files."""
        raise HistnormError(f"a {self.method} model has nothing to export")


@functools.cache
def _class_parameters(backend: type) -> tuple[str, ...]:
    constructors = (vars(base).get("__init__") for base in reversed(backend.__mro__[:-1]))
    names = (name for each in filter(None, constructors) for name in parameters(each)[1:])
    return tuple(dict.fromkeys(names))


def parameters(function: Callable[..., object]) -> tuple[str, ...]:
    """The names that a function takes, or that a backend and its base classes do."""
    if isinstance(function, type):
        return _class_parameters(function)
    listed = inspect.signature(function).parameters.values()
    return tuple(p.name for p in listed if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))


def refuse_unknown(backend: type[Model], names: Mapping[str, object] | set[str]) -> None:
    if names:
        known = ", ".join(parameters(backend))
        raise HistnormError(f"{backend.method} has no setting {min(names)!r}; it has {known}")


def _from_scratch(fit: Callable[..., Any]) -> Callable[..., Any]:
    """Make a `fit` start as on a new model, and leave the model as it was if it fails."""

    @functools.wraps(fit)
    def wrapped(model: Model, *data: Any, **more: Any) -> Any:
        try:
            inspect.signature(fit).bind(model, *data, **more)
        except TypeError as error:
            takes = ", ".join(parameters(fit)[1:])
            raise HistnormError(f"{model.method}'s fit takes ({takes}): {error}") from None
        before = vars(model).copy()
        try:
            if model.is_fitted:
                model.set_params(**dict.fromkeys(model.inferred))
                model.is_fitted, model.provenance = False, {}
            fitted = fit(model, *data, **more)
        except BaseException:
            model.__dict__ = before
            raise
        model.is_fitted = True
        model.forget()
        return fitted

    return wrapped
