"""The stages, which see each token in its context. `Normaliser.stages_for` has their order."""

from collections.abc import Callable

from histnorm.text.batch import Batch, Candidate, Reading

Stage = Callable[[Batch, list[Reading]], None]
"""Is given a batch and a reading for each of its tokens, and replaces some of the readings."""


def prefer(form: str, reading: Reading, confidence: float | None = None) -> Reading:
    """Put `form` first. With a new `confidence`, the other candidates share what is left."""
    others = [candidate for candidate in reading if candidate.form != form]
    if confidence is None:
        return (Candidate(form, dict(reading).get(form, 0.0)), *others)
    scale = (1 - confidence) / (sum(other.confidence for other in others) or 1)
    return (Candidate(form, confidence), *(Candidate(f, p * scale) for f, p in others))
