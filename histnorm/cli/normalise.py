from typing import Any

import click

from histnorm.cli import annotating


@click.command()
@annotating.arguments
def normalise(**arguments: Any) -> None:
    """Write FILE in modern spelling.

    With no FILE, or with -, read standard input. A FOLDER's structure is copied under -o. Without
    --lang, each file's language is detected.
    """
    annotating.run(**arguments)
