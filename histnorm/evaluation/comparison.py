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
from histnorm.evaluation.leaks import leaks
from histnorm.evaluation.materials import DataArgument, Materials, ModelArgument, unused, words_of
from histnorm.evaluation.results import Findings, SystemResult
from histnorm.evaluation.significance import RESAMPLES
from histnorm.evaluation.systems import NONE, System, TrainingData
from histnorm.models import registry
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike
from histnorm.taggers.base import Tagger
from histnorm.text.batch import Batch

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
    seed: int = 0,
    encoding: str = "utf-8",
) -> Comparison:
    """Train `methods` on the pairs of `train`, and judge them and the trained `models`.

    They are judged on the pairs of `test`, by how well `taggers` then tag the `tagged` texts, and
    by what they change in `text`: on all of these that are given. The other arguments are the
    options of `histnorm compare`. Data is a path, several paths, or what reading one would give.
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
    pairs, gold = materials.pairs("train", train), materials.pairs("test", test)
    given, tagging = materials.models("normaliser", models), materials.models("tagger", taggers)
    texts = materials.tagged(tagged, _column(tagging.values()))
    documents = materials.documents("text", text)
    if tagging and not texts:
        raise HistnormError("--tagger needs --tagged, a text with gold tags")
    if not (gold or texts or documents):
        raise HistnormError("nothing to compare on; give --test, --tagged or --text")
    if sizes and not (pairs and gold):
        raise HistnormError("--curve needs --train and --test")

    more = list(chain(*materials.documents("raw", raw)))
    targets = list(chain(*materials.documents("known", known)))
    moderns = list(chain(*materials.documents("modern", modern)))
    originals = [Batch(each.originals, each.breaks) for each in (pairs, gold) if each]
    training = TrainingData(
        {"lang": lang, "period": period, "seed": seed, "lexicon": materials.lexicon(lexicon)},
        pairs,
        raw=[*more, *originals, *map(words_of, texts.values()), *chain(*documents)],
        known=targets or ([Batch(pairs.moderns, pairs.breaks)] if pairs else []),
        modern=moderns,
    )
    by_words = WordExperiment(gold, training, sizes) if gold else None
    by_text = TextExperiment(documents) if documents else None
    by_tags = TaggingExperiment(texts, tagging, training) if texts else None
    experiments: list[Experiment] = [
        experiment for experiment in (by_words, by_text, by_tags) if experiment
    ]

    if methods is None:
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
    warnings = list(leaks(materials.inputs, systems, tagging, gold.originals))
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
    if not (isinstance(experiments[0], TaggingExperiment) and experiments[0].retrains(system)):
        system.train(training)
    row = SystemResult(name, system.normaliser.method, system.normaliser.settings())
    for experiment in experiments:
        experiment.run(system, row)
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
