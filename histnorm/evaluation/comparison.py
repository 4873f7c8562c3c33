"""Comparing normalisers on the same data."""

import json
import logging
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from itertools import chain
from statistics import mean

from histnorm import __version__
from histnorm.evaluation import report, table
from histnorm.evaluation.experiments import TaggingExperiment, TextExperiment, WordExperiment
from histnorm.evaluation.folds import cross_validation
from histnorm.evaluation.leaks import leaks
from histnorm.evaluation.materials import DataArgument, Materials, ModelArgument, unused, words_of
from histnorm.evaluation.notes import notes
from histnorm.evaluation.results import Findings, SystemResult
from histnorm.evaluation.significance import RESAMPLES
from histnorm.evaluation.systems import NONE, System, TrainingData
from histnorm.models import registry
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike
from histnorm.taggers.base import Tagger
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs, Split

log = logging.getLogger(__name__)

# The libraries whose data or arithmetic can move a figure.
_LIBRARIES = "numpy", "scikit-learn", "simplemma", "wordfreq"

Experiment = WordExperiment | TaggingExperiment | TextExperiment


class Comparison(Findings):
    """Printing it gives the table. Indexing it by a name gives that row."""

    def __getitem__(self, name: str) -> SystemResult:
        return {row.name: row for row in self.rows}[name]

    def __str__(self) -> str:
        return table.as_text(self)

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def to_html(self) -> str:
        """One self-contained page. It has plots if matplotlib is installed."""
        return report.render(self)


def compare(
    train: DataArgument = None,
    test: DataArgument = None,
    *,
    methods: str | Iterable[str] | None = None,
    models: ModelArgument = None,
    lang: str | None = None,
    period: str | None = None,
    lexicon: PathLike | None = None,
    modern: DataArgument = None,
    tagged: DataArgument = None,
    taggers: ModelArgument = None,
    raw: DataArgument = None,
    known: DataArgument = None,
    text: DataArgument = None,
    benchmark_form: bool = False,
    curve: Iterable[int] = (),
    folds: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
) -> Comparison:
    """Train `methods` on the pairs of `train`, and judge them and the trained `models`.

    They are judged on the pairs of `test`, by how well `taggers` then tag the `tagged` texts, and
    by what they change in `text`: on all of these that are given. With `folds`, the parts of
    `train` are the test in turn. The other arguments are the options of `histnorm compare`. Data
    is a path, several paths, or what reading one would give.
    """
    lang = checks.optional(checks.string)("lang", lang)
    period = checks.optional(checks.string)("period", period)
    benchmark_form = checks.flag("benchmark_form", benchmark_form)
    seed, size = checks.integer(0)("seed", seed), checks.integer(1)
    sizes = [size("each size of curve", n) for n in checks.items("curve", curve, "a list of sizes")]
    if methods is not None:
        methods = checks.strings(
            "methods", methods.split(",") if isinstance(methods, str) else methods
        )
    materials = Materials(checks.string("encoding", encoding), benchmark_form)
    corpus = materials.pairs("train", train)
    pairs = sum(corpus, Pairs())
    splits = _splits(corpus, materials.pairs("test", test), folds)
    given, tagging = materials.models("normaliser", models), materials.models("tagger", taggers)
    texts = materials.tagged(tagged, _column(tagging.values()))
    documents = materials.documents("text", text)
    if tagging and not texts:
        raise HistnormError("--tagger needs --tagged, a text with gold tags")
    if not (splits or texts or documents):
        raise HistnormError("nothing to compare on; give --test, --folds, --tagged or --text")
    if sizes and not (pairs and splits):
        raise HistnormError("--curve needs --train, and --test or --folds")

    more = list(chain(*materials.documents("raw", raw)))
    targets = list(chain(*materials.documents("known", known)))
    moderns = list(chain(*materials.documents("modern", modern)))
    gold = sum((split.held_out for split in splits), Pairs())
    paired = [pairs] if folds else [pairs, gold]
    originals = [Batch(each.originals, each.breaks) for each in paired if each]
    training = TrainingData(
        {"lang": lang, "period": period, "seed": seed, "lexicon": materials.lexicon(lexicon)},
        pairs,
        raw=[*more, *originals, *map(words_of, texts.values()), *chain(*documents)],
        known=targets,
        modern=moderns,
    )
    by_words = WordExperiment(splits, training, sizes) if splits else None
    by_text = TextExperiment(documents) if documents else None
    by_tags = TaggingExperiment(texts, tagging, training) if texts else None
    experiments: list[Experiment] = [
        experiment for experiment in (by_words, by_text, by_tags) if experiment
    ]

    is_update = bool(given and documents) and methods is None and not (pairs or more)
    if is_update and len(given) == 1:  # the model before the first is the default
        langs = (model.lang for model in given.values())
        training.settings = {**training.settings, "lang": lang or next(langs)}
        names = [NONE] * bool(gold or texts) + ["lev:untrained"]
    elif methods is None:
        installed = registry.methods("normaliser") if pairs or more or not given else []
        names = [NONE, *installed] if gold or texts else installed
    else:
        names = list(methods)
    names = [name for name in map(str.strip, names) if name]
    systems, optional = dict[str, System](), names if methods is None else []
    for name in names:
        with _reporting_failure(name, optional):
            systems[name] = System.of(name, training)
    for name, model in given.items():
        model.forget()  # answers from its cache would make it look faster
        systems[unused(name, systems)] = System(model)

    rows = []
    for name, system in systems.items():
        with _reporting_failure(name, optional):
            rows.append(_measure(name, system, training, experiments))
    if not rows:
        raise HistnormError("no normaliser can run on this; give --train, --model or --lang")
    for experiment in experiments:
        experiment.conclude(rows, seed)
    warnings = list(leaks(materials.inputs, systems, tagging, splits))
    for warning in warnings:
        log.warning("warning: %s", warning)
    remarks = list(notes(rows, period))
    for remark in remarks:
        log.info("%s", remark)
    return Comparison(
        versions={"histnorm": __version__} | {name: version(name) for name in _LIBRARIES},
        settings={
            "methods": [row.name for row in rows if row.name in names],
            "lang": lang,
            "period": period,
            "benchmark_form": benchmark_form,
            "curve": sizes,
            "folds": len(splits) if folds else None,
            "seed": seed,
            "resamples": RESAMPLES,
            "encoding": encoding,
        },
        inputs=materials.inputs,
        warnings=warnings,
        notes=remarks,
        rows=rows,
        disagreements=by_text.disagreements(is_update) if by_text else [],
    )


def _splits(train: Sequence[Pairs], test: Sequence[Pairs], folds: int | None) -> list[Split]:
    if folds is None:
        return [Split(sum(train, Pairs()), sum(test, Pairs()))] if test else []
    if test or not train:
        raise HistnormError("--folds takes its tests from --train, so give that and no --test")
    return cross_validation(train, checks.integer(2)("folds", folds))


@contextmanager
def _reporting_failure(name: str, optional: Container[str]) -> Iterator[None]:
    """A method that cannot run is an error if it was asked for, and is otherwise left out."""
    try:
        yield
    except (HistnormError, ImportError) as error:
        if name not in optional:
            raise HistnormError(f"{name}: {error}") from None
        log.warning("left out %s: %s", name, error)


def _measure(
    name: str, system: System, training: TrainingData, experiments: Sequence[Experiment]
) -> SystemResult:
    if system.backend:
        log.info("training %s", name)
    row, is_trained = SystemResult(name, system.normaliser.method, {}), False
    for experiment in experiments:
        if not (is_trained or experiment.retrains(system)):
            system.train(training)
        experiment.run(system, row)
        is_trained = not experiment.retrains(system)
    row.settings, row.built_in = system.normaliser.settings(), sorted(system.built_in)
    if system.training_seconds:
        row.training_seconds = mean(system.training_seconds)
    if system.seconds and row.method != NONE:
        row.tokens_per_second = system.tokens / system.seconds
    return row


def _column(taggers: Iterable[Tagger]) -> str | None:
    """The CoNLL-U column that holds the gold tags."""
    columns = {tagger.column for tagger in taggers}
    if len(columns) > 1:
        raise HistnormError("some taggers give UPOS and some XPOS; compare them separately")
    return next(iter(columns), None)
