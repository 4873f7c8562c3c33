"""Writing a saved model's parts for other tools: what the command `export` does."""

import tempfile
from pathlib import Path

from histnorm.models import registry
from histnorm.runs.overwriting import OverwriteGuard
from histnorm.support.files import PathLike


def export(model: PathLike, folder: PathLike, force: bool = False) -> list[Path]:
    """Only the model knows its files' names, so they are written aside and checked first."""
    loaded, guard = registry.load(model), OverwriteGuard([model], force)
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as aside:
        drafts = {folder / each.relative_to(aside): each for each in loaded.export(Path(aside))}
        for path in drafts:
            guard.check_results(path)
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(path)
    return list(drafts)
