"""The first step of every `fit` on pairs: the language, the lexicons and the `PairKnowledge`."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

from histnorm.languages import word_lists
from histnorm.languages.detection import detect
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.sources.casing import Casing
from histnorm.normalisers.sources.memory import Memory
from histnorm.normalisers.stages.joins import learn_joins
from histnorm.normalisers.stages.names import respells_names
from histnorm.normalisers.stages.precedents import are_modern
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.training.lexicons import WordList, general_lexicons, lexicon_of
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.normalisers.variety import AS_MODERN, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Candidate
from histnorm.text.case import copy_case
from histnorm.text.folding import compose
from histnorm.text.guards import LONGEST_WORD, is_guarded
from histnorm.text.pairs import Pairs, Precedent
from histnorm.text.sampling import even_sample

log = logging.getLogger(__name__)


def learn_shared(
    model: Normaliser, rows: Iterable[tuple[str, str]], with_lexicons: bool = True
) -> Pairs:
    """Set the model's `from_pairs`, and return the pairs that its own parts are to learn from."""
    settings = model.get_params()
    if model.lang and "," in model.lang:
        raise HistnormError(f"a model is trained for one language, not {model.lang!r}")
    if settings.get("period") == AS_MODERN:
        raise HistnormError("a model of the period modern would change nothing")
    given = word_pairs(rows)
    of_text = Memory.of(given)
    # A correction that the text agrees with would teach nothing, and only unsettle the tuning.
    news = {old: new for old, new in given.corrections.items() if not of_text.agrees(old, new)}
    if given.unlabelled and not (given or model.lang):
        model.infer("lang", detect(given.unlabelled))
    pairs = replace(given, corrections=_general(given.precedents, model.lang) | news)
    words = pairs.with_corrections()
    lexicons = _lexicons(model, words, settings["lexicon"]) if with_lexicons else {}
    dictionary = next(iter(lexicons.values()), None)
    casing = Casing.learn(pairs, dictionary)

    def is_left_to_context(old: str, new: str) -> bool:
        """The text agrees but has other forms too, so it knows the contexts that want them."""
        if old in news or len(of_text.recall(old)) < 2:
            return False
        (cased,) = casing.apply([old], [[Candidate(new.lower())]], dictionary)
        return new in (copy_case(old, new.lower()), cased[0].form)

    model.from_pairs = PairKnowledge(
        memory=Memory.of(words) if pairs.corrections else of_text,
        casing=casing,
        joins=learn_joins(words),
        corrections=dict(row for row in given.corrections.items() if not is_left_to_context(*row)),
        has_text=bool(pairs),
        precedents=given.precedents,
        lexicons=lexicons,
        protects_names=not (dictionary and respells_names(words, dictionary)),
    )
    sizes = {"pairs": len(pairs), "corrections": len(given.corrections)}
    sizes |= {"precedents": len(given.precedents)} if given.precedents else {}
    model.provenance |= sizes | {"files": pairs.files}
    return pairs


def judge_as_trained(model: Normaliser, sample: Sequence[str], period: str | None) -> Variety:
    """The `adapt` of a backend that cannot work untrained."""
    if not model.from_pairs:
        raise needs_training(model)
    return model.from_pairs.judge(sample, model.lang, period)


def needs_training(model: Normaliser) -> HistnormError:
    return HistnormError(
        f"{model.method} needs a model: make one with `histnorm train PAIRS.tsv -o MODEL "
        f"--method {model.method}` and give it with --model, or in Python call fit"
    )


def _general(precedents: Sequence[Precedent], lang: str | None) -> dict[str, str]:
    """What precedents teach out of context: the one form of a word that no dictionary has.

    A model needs one pair, so failing those a decided form stands for itself.
    """
    forms, code = defaultdict[str, set[str]](set), word_lists.builtin_code(lang)
    for word, form, _, _ in precedents:
        forms[compose(word.strip())].add(form)
    is_modern = are_modern(forms, builtin_lexicon(code) if code and forms else None)
    single = {old: min(new) for old, new in compress(forms.items(), ~is_modern) if len(new) == 1}
    short = {old: new for old, new in single.items() if max(len(old), len(new)) <= LONGEST_WORD}
    return short or {form[:LONGEST_WORD]: form[:LONGEST_WORD] for _, form, _, _ in precedents[:1]}


def _lexicons(model: Normaliser, pairs: Pairs, user_words: WordList) -> dict[str, Lexicon]:
    sample = [word for word in even_sample(pairs.moderns) if not is_guarded(word)]
    if not model.lang and (lang := detect(sample)):
        log.info("language %s", lang)
        model.infer("lang", lang)
    lexicons = general_lexicons(model.lang, user_words)
    if "language" in lexicons:
        model.provenance["lexicon"] = word_lists.CREDIT
    elif not lexicons:
        log.warning("no built-in lexicon for this language; a --lexicon would help")
    return lexicons | {"pairs": lexicon_of(pairs)}
