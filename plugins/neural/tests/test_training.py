import json
from pathlib import Path
from random import Random

import pytest
import torch

import histnorm
from histnorm.toolkit import Batch, Tagged, word_pairs
from histnorm_neural import NeuralTagger, training
from histnorm_neural.checkpoints import Checkpoint
from histnorm_neural.paper import PaperRecipe

TRAIN = "train-tagger modern.tsv --method neural --lang zxx --pairs pairs.tsv --device cpu"


@pytest.fixture
def recipe(treebank, pairs):
    return PaperRecipe(training.TrainingCorpora(Tagged.of(treebank), word_pairs(pairs), None))


@pytest.fixture
def interrupt(monkeypatch):
    """Validate at every second step. `interrupt(n)` presses Ctrl-C during the nth step from now."""
    monkeypatch.setattr(training, "_INTERVAL", 2)
    clip, left = torch.nn.utils.clip_grad_norm_, []

    def clip_or_stop(*arguments):
        if left and left.pop():
            raise KeyboardInterrupt
        return clip(*arguments)

    monkeypatch.setattr(torch.nn.utils, "clip_grad_norm_", clip_or_stop)
    return lambda step: left.extend([True] + [False] * (step - 1))


@pytest.mark.parametrize("flags", ["", "--paper"])
def test_an_interrupted_training_resumes_to_the_same_model(cli, interrupt, flags):
    cli(f"{TRAIN} {flags} --steps 8 -o whole")
    interrupt(6)
    cli(f"{TRAIN} {flags} --steps 8 -o resumed", fail=True)
    assert [path.name for path in Path().glob("resumed*")] == ["resumed.checkpoint"]
    assert "resuming after step 4" in cli(f"{TRAIN} {flags} --steps 8 -o resumed").stderr
    assert Path("resumed").read_bytes() == Path("whole").read_bytes()
    assert not list(Path().glob("*.checkpoint"))


def test_a_checkpoint_of_other_settings_is_not_resumed(cli, interrupt):
    interrupt(3)
    cli(f"{TRAIN} --paper --steps 4 -o model", fail=True)
    messages = cli(f"{TRAIN} --paper --steps 4 -o model --lambda 0.5").stderr
    assert "starting afresh" in messages
    assert "resuming" not in messages


def test_another_file_is_not_taken_for_a_checkpoint(cli):
    Path("model.checkpoint").write_text("my notes")
    assert "model.checkpoint" in cli(f"{TRAIN} --paper -o model", fail=True).stderr
    assert Path("model.checkpoint").read_text() == "my notes"


def test_an_unwritable_output_is_told_before_training(cli):
    messages = cli(f"{TRAIN} --paper -o missing/model", fail=True).stderr
    assert "No such file or directory" in messages
    assert "step" not in messages


def test_progress_has_a_time_estimate(cli):
    result = cli(f"{TRAIN} --paper --steps 12 -o model")
    assert "histnorm: step 10 of 12, " in result.stderr
    assert " s left" in result.stderr
    assert not result.stdout


def test_the_seed_matters_and_the_callers_generator_is_left_alone(treebank):
    before = torch.get_rng_state()
    taggers = [NeuralTagger("zxx", steps=1, seed=seed).fit(treebank) for seed in (0, 1)]
    assert not torch.equal(*(tagger.network.output.weight for tagger in taggers))
    assert torch.equal(before, torch.get_rng_state())


def test_the_weights_with_the_lowest_validation_error_are_kept(recipe, monkeypatch):
    errors, seen = iter([0.5, 0.2, 0.3]), []

    def validate(*_):
        seen.append(recipe.network.output.weight.clone())
        return next(errors)

    monkeypatch.setattr(training, "_INTERVAL", 1)
    monkeypatch.setattr(recipe, "validation_error", validate)
    assert training.train(recipe, 3, 0.8, 0, Checkpoint(None, "")).best_step == 2
    assert [torch.equal(recipe.network.output.weight, each) for each in seen] == [0, 1, 0]


def test_the_papers_loss_weighs_its_two_errors(recipe):
    tagged, rng = recipe.tagged[:3], Random(0)
    tagging = recipe.tagging_error(tagged, rng)
    old, modern = (recipe.network.represent([words]) for words in (["thz", "hav"], ["den", "hav"]))
    paired = [[("thz", "den"), ("hav", "hav")]]
    expected = 0.8 * tagging + 0.2 * (old - modern).square().mean()
    torch.testing.assert_close(recipe.loss(tagged, paired, 0.8, rng), expected)
    assert recipe.loss(tagged, paired, 1, rng) == tagging
    assert recipe.spelling_error([[("hav", "hav")]], rng) < 1e-9


def test_a_model_works_in_tag_evaluate_and_compare(cli, tagger):
    tagger.save("model")
    Path("gold.tsv").write_text("hwem\tPRON\ngaff\tVERB\nith\tDET\nkalff\tNOUN\n.\tPUNCT\n")
    assert cli("tag --tagger model", "hwem gaff").stdout.startswith("hwem\thwem\tPRON\n")
    cli("tag gold.tsv --tagger model -o tagged.tsv")
    assert json.loads(cli("evaluate --tags gold.tsv tagged.tsv --json").stdout)["accuracy"] == 100
    assert "100.00" in cli("compare --tagger model --tagged gold.tsv --methods none").stdout


def test_a_normaliser_fills_its_column(tagger, pairs):
    pipeline = histnorm.Pipeline(histnorm.LookupNormaliser().fit(pairs), tagger)
    assert [(each.norm, each.tag) for each in pipeline("hwn gaff")] == [
        ("hon", "PRON"),
        ("gav", "VERB"),
    ]


def test_a_normalisers_forms_count_as_evidence(tagger):
    def odds_of_a_verb(form):
        batch = Batch(["sav"], readings=[(histnorm.Candidate(form),)])
        tagger.annotate(batch, True)
        return batch.tag_confidences[0] if batch.tags == ["VERB"] else 0

    assert odds_of_a_verb("skriver") > odds_of_a_verb("kvinna")
    assert odds_of_a_verb("") == odds_of_a_verb("sav")
