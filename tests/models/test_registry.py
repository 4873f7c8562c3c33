from importlib.metadata import EntryPoints

import histnorm
from histnorm.models import registry, store


def test_a_missing_plugin_gets_its_install_command(cli, write, monkeypatch):
    monkeypatch.setattr(registry, "entry_points", lambda **_: EntryPoints())
    store.write("model", {"kind": "tagger", "method": "neural", "settings": {}}, {})
    training = "train-tagger", write("a.tsv", "Vi\tPRON\n"), "-o", "new", "--method", "neural"
    for command in training, ("tag", "--tagger", "model"):
        assert "pip install ./plugins/neural" in cli(*command, input="", fail=True).stderr


def test_a_model_as_bytes_keeps_its_settings():
    model = histnorm.LookupNormaliser("sv", exceptions={"af": "utav"}).fit([("hvad", "vad")])
    copy = registry.loads(registry.dumps(model))
    assert copy.normalise("Hvad af") == "Vad utav"
    assert registry.dumps(copy) == registry.dumps(model)
