"""What a plugin may use besides the names in `histnorm`. docs/plugins.md describes each."""

from histnorm.languages.detection import detect as detect_language
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.languages.word_lists import CREDIT as WORD_LIST_CREDIT
from histnorm.languages.word_lists import builtin_code, frequencies, lemmas
from histnorm.models.store import State, read_state
from histnorm.models.store import write as write_state
from histnorm.normalisers.levenshtein.edits import Edit, Profile
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.profiles import load_profile
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.sources.readings import Cased
from histnorm.normalisers.stages import prefer
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.normalisers.training.trained import TrainedNormaliser
from histnorm.normalisers.variety import Variety
from histnorm.strings.aligner import Alignment, align
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.ngrams import NgramModel
from histnorm.strings.symbols import END, START, Sequences
from histnorm.support import checks
from histnorm.support.arrays import numbering, require
from histnorm.support.memo import Memo
from histnorm.support.records import rebuild
from histnorm.taggers.hmm.lexicon import key_of
from histnorm.taggers.punctuation import abbreviations_in, has_virgules, virgule_tag
from histnorm.text.batch import Batch, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import compose, fold
from histnorm.text.pairs import Pairs
from histnorm.text.sampling import even_sample
from histnorm.text.sentences import shorten
from histnorm.text.tagged import Sentence, Tagged

__all__ = [
    "END", "START", "WORD_LIST_CREDIT",
    "Alignment", "Batch", "Cased", "Edit", "Lexicon", "Memo", "NgramModel", "Pairs", "Profile",
    "Reading", "Sentence", "Sequences", "Speller", "State", "Tagged", "TrainedNormaliser",
    "Variety",
    "abbreviations_in", "align", "builtin_code", "builtin_lexicon", "checks", "compose",
    "copy_case", "detect_language", "even_sample", "fold", "frequencies", "has_virgules", "key_of",
    "learn_profile", "lemmas", "load_profile", "numbering", "prefer", "read_state", "rebuild",
    "require", "shorten", "virgule_tag", "word_pairs", "write_state",
]  # fmt: skip
