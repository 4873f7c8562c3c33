import json

import click

from histnorm import __version__
from histnorm.cli import options


@click.command()
@click.argument("model", required=False)
@options.as_json
def info(model: str | None, as_json: bool) -> None:
    """Describe MODEL, or list what is installed."""
    from histnorm.models import registry

    facts = registry.describe(model) if model else _of_installation()
    if as_json:
        click.echo(json.dumps(facts, indent=2))
        return
    for name, value in facts.items():
        if isinstance(value, dict):
            click.echo(f"{name}:")
            click.echo(
                "".join(f"  {key}: {_show(each)}\n" for key, each in value.items()), nl=False
            )
        else:
            click.echo(f"{name}: {_show(value)}")


def _of_installation() -> dict[str, object]:
    from histnorm import formats
    from histnorm.languages.word_lists import LANGUAGES, LATIN
    from histnorm.models import registry
    from histnorm.normalisers.levenshtein.profiles import GENERIC, periods
    from histnorm.support.files import cache_folder

    languages = sorted([*LANGUAGES, LATIN])
    return {
        "histnorm": __version__,
        "normalisers": registry.methods("normaliser"),
        "taggers": registry.methods("tagger"),
        "formats": formats.OUTPUTS,
        "languages": languages,
        "periods": {lang: periods(lang) for lang in languages if periods(lang) != [GENERIC]}
        | {"any language": [GENERIC, "modern"]},
        "cache": str(cache_folder()),
    }


def _show(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {each}" for key, each in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)
