"""The result of a review. It is made as the commands make it, from the files as they are now."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from histnorm.review.server import Export
from histnorm.runs import journal
from histnorm.runs.annotating import annotate_files
from histnorm.runs.inputs import Input
from histnorm.runs.run import FileResult
from histnorm.support.errors import HistnormError
from histnorm.support.files import sha256


class Exporter:
    """The `options` are those of `annotate_files`. The `output` is for their own format only."""

    def __init__(
        self,
        sources: Sequence[str],
        inputs: Sequence[Input],
        output: str | None,
        options: Mapping[str, Any],
    ) -> None:
        self._sources, self._output = sources, output
        self._options: dict[str, Any] = {**options, "progress": False}
        self._hashes = {each.path: _hash(each.path) for each in inputs}

    def __call__(self, write_as: str) -> Export:
        if self._output and (write_as or None) == self._options.get("write_as"):
            results = annotate_files(self._sources, self._output, **self._options)
            return Export(self._output, None, self._warning(results))
        options: dict[str, Any] = self._options | {"write_as": write_as or None, "resume": False}
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "modern")
            results = annotate_files(self._sources, f"{folder}/", **options)
            if len(results) > 1:
                (folder / journal.NAME).unlink(missing_ok=True)
                path = Path(shutil.make_archive(str(folder), "zip", scratch, folder.name))
                return Export(path.name, path.read_bytes(), self._warning(results))
            if not (written := results[0].output):
                raise HistnormError(str(results[0].error))
            name = written.with_stem(f"{written.stem}-modern").name
            return Export(name, written.read_bytes(), self._warning(results))

    def _warning(self, results: Sequence[FileResult]) -> str:
        """Why the result is not all that the page shows, or nothing."""
        if errors := [result.error for result in results if result.error]:
            return f"{len(errors):,} of {len(results):,} files failed, as here: {errors[0]}"
        for path, before in self._hashes.items():
            if _hash(path) != before:
                return (
                    f"{path} has changed; start the review again to see which decisions still apply"
                )
        return ""


def _hash(path: str) -> str | None:
    with suppress(HistnormError):
        return sha256(path)
    return None
