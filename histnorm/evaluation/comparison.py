"""Comparing normalisers on the same data."""

import logging
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from itertools import chain
from statistics import mean

from histnorm import __version__
from histnorm.evaluation.entrants import NONE, Entrant, Lessons
from histnorm.evaluation.leaks import leaks
from histnorm.evaluation.materials import Data, Materials, Models, unused, words_of
from histnorm.evaluation.results import Comparison, Row
from histnorm.evaluation.significance import RESAMPLES
from histnorm.evaluation.trials import TaggingTrial, TextTrial, WordTrial
from histnorm.models import registry
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike
from histnorm.taggers.base import Tagger
from histnorm.text.batch import Batch

log = logging.getLogger(__name__)

# The libraries whose data or arithmetic can move a figure.
_LIBRARIES = "numpy", "scikit-learn", "simplemma", "wordfreq"

Trial = WordTrial | TaggingTrial | TextTrial


def compare(
    train: Data = None,
    test: Data = None,
    *,
    methods: str | Iterable[str] | None = None,
    models: Models = None,
    lang: str | None = None,
    period: str | None = None,
    lexicon: PathLike | None = None,
    modern: Data = None,
    tagged: Data = None,
    taggers: Models = None,
    raw: Data = None,
    known: Data = None,
    text: Data = None,
    benchmark_form: bool = False,
    curve: Iterable[int] = (),
    seed: int = 0,
    encoding: str = "utf-8",
) -> Comparison:
    """Train `methods` on the pairs of `train`, and judge them and the trained `models`.

    They are judged on the pairs of `test`, by how well `taggers` then tag the `tagged` texts, and
    by what they change in `text`: on all of these that are given. The other arguments are the
    options of `histnorm compare`. Data is a path, several paths, or what reading one would give.
    """
    materials, sizes = Materials(encoding, benchmark_form), list(curve)
    pairs, gold = materials.pairs("train", train), materials.pairs("test", test)
    given, tagging = materials.models("normaliser", models), materials.models("tagger", taggers)
    texts = materials.tagged(tagged, _column(tagging.values()))
    documents = materials.documents("text", text)
    if tagging and not texts:
        raise HistnormError("--tagger needs --tagged, a text with gold tags")
    if not (gold or texts or documents):
        raise HistnormError("nothing to compare on; give --test, --tagged or --text")
    if sizes and not (pairs and gold and min(sizes) > 0):
        raise HistnormError("--curve needs --train, --test, and sizes of 1 or more")

    more = list(chain(*materials.documents("raw", raw)))
    targets = list(chain(*materials.documents("known", known)))
    moderns = list(chain(*materials.documents("modern", modern)))
    originals = [Batch(each.originals, each.breaks) for each in (pairs, gold) if each]
    lessons = Lessons(
        {"lang": lang, "period": period, "seed": seed, "lexicon": materials.lexicon(lexicon)},
        pairs,
        raw=[*more, *originals, *map(words_of, texts.values()), *chain(*documents)],
        known=targets or ([Batch(pairs.moderns, pairs.breaks)] if pairs else []),
        modern=moderns,
    )
    by_words = WordTrial(gold, lessons, sizes) if gold else None
    by_text = TextTrial(documents) if documents else None
    by_tags = TaggingTrial(texts, tagging, lessons) if texts else None
    trials: list[Trial] = [trial for trial in (by_words, by_text, by_tags) if trial]

    if methods is None:
        installed = registry.methods("normaliser") if pairs or more or not given else []
        names = [NONE, *installed] if gold or texts else installed
    else:
        names = methods.split(",") if isinstance(methods, str) else list(methods)
    names = [name for name in map(str.strip, names) if name]
    entrants, optional = dict[str, Entrant](), names if methods is None else []
    for name in names:
        with _blamed(name, optional):
            entrants[name] = Entrant.of(name, lessons)
    for name, model in given.items():
        model.forget()  # answers from its cache would make it look faster
        entrants[unused(name, entrants)] = Entrant(model)

    rows = []
    for name, entrant in entrants.items():
        with _blamed(name, optional):
            rows.append(_judge(name, entrant, lessons, trials))
    if not rows:
        raise HistnormError("no normaliser can run on this; give --train, --model or --lang")
    for trial in trials:
        trial.conclude(rows, seed)
    warnings = list(leaks(materials.inputs, entrants, tagging, gold.originals))
    for warning in warnings:
        log.warning("warning: %s", warning)
    return Comparison(
        versions={"histnorm": __version__} | {name: version(name) for name in _LIBRARIES},
        settings={
            "methods": [row.name for row in rows if row.name in names],
            "lang": lang,
            "period": period,
            "benchmark_form": benchmark_form,
            "curve": sizes,
            "seed": seed,
            "resamples": RESAMPLES,
            "encoding": encoding,
        },
        inputs=materials.inputs,
        warnings=warnings,
        rows=rows,
        disagreements=by_text.disagreements() if by_text else [],
    )


@contextmanager
def _blamed(name: str, optional: Container[str]) -> Iterator[None]:
    """A method that cannot run is an error if it was asked for, and is otherwise left out."""
    try:
        yield
    except (HistnormError, ImportError) as error:
        if name not in optional:
            raise HistnormError(f"{name}: {error}") from None
        log.warning("left out %s: %s", name, error)


def _judge(name: str, entrant: Entrant, lessons: Lessons, trials: Sequence[Trial]) -> Row:
    if entrant.backend:
        log.info("training %s", name)
    if not (isinstance(trials[0], TaggingTrial) and trials[0].retrains(entrant)):
        entrant.train(lessons)
    row = Row(name, entrant.normaliser.method, entrant.normaliser.settings())
    for trial in trials:
        trial.run(entrant, row)
    if entrant.training_seconds:
        row.training_seconds = mean(entrant.training_seconds)
    if entrant.seconds and row.method != NONE:
        row.tokens_per_second = entrant.tokens / entrant.seconds
    return row


def _column(taggers: Iterable[Tagger]) -> str | None:
    """The CoNLL-U column that holds the gold tags."""
    columns = {tagger.column for tagger in taggers}
    if len(columns) > 1:
        raise HistnormError("some taggers give UPOS and some XPOS; compare them separately")
    return next(iter(columns), None)
