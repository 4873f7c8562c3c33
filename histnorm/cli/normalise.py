from typing import Any

import click

from histnorm.cli import annotating
from histnorm.cli.choosing import normaliser_for


@click.command()
@annotating.arguments
def normalise(**arguments: Any) -> None:
    """Write FILE in modern spelling.

    With no FILE, or with -, read standard input. A FOLDER is mirrored under -o. Without --lang,
    each file's language is detected.
    """
    from histnorm.pipelines.pipeline import Pipeline

    request = annotating.Request(**arguments)
    request.run(Pipeline(normaliser_for(request)))
