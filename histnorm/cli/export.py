from pathlib import Path

import click


@click.command()
@click.argument("model")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def export(model: str, folder: Path) -> None:
    """Write MODEL's parts to FOLDER in other tools' formats."""
    from histnorm.models.registry import load

    loaded = load(model)
    folder.mkdir(parents=True, exist_ok=True)
    for path in loaded.export(folder):
        click.echo(path)
