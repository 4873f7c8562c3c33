from pathlib import Path

import click

from histnorm.cli import options


@click.command()
@click.argument("model")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@options.force
def export(model: str, folder: Path, force: bool) -> None:
    """Write MODEL's parts to FOLDER in other tools' formats."""
    from histnorm.runs import exporting

    for path in exporting.export(model, folder, force):
        click.echo(path)
