"""Refit the numbers that ship with histnorm: `python -m histnorm.fitting FOLDER [PART]...`."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from histnorm.fitting import (
    alternations,
    combiner,
    homographs,
    lemmas,
    profiles,
    ranker,
    sheet,
    spellings,
    verdicts,
)
from histnorm.support.errors import HistnormError
from histnorm.support.files import replacing

# In the order in which they run, since each is fitted on what those before it give.
PARTS: dict[str, Callable[[Path], Iterable[tuple[Path, str | bytes]]]] = {
    "verdicts": verdicts.refit,
    "profiles": profiles.refit,
    "homographs": homographs.refit,
    "ranker": ranker.refit,
    "combiner": combiner.refit,
    "sheet": sheet.refit,
    "alternations": alternations.refit,
    "spellings": spellings.refit,
    "lemmas": lemmas.refit,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m histnorm.fitting",
        description="Refit histnorm's numbers, and replace their files in the package.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="has the files of corpora.toml")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"no part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    try:
        for part in sorted(set(given.parts) or PARTS, key=list(PARTS).index):
            for path, content in PARTS[part](given.folder):
                path.parent.mkdir(exist_ok=True)
                with replacing(path) as file:
                    file.write(content.encode() if isinstance(content, str) else content)
                print(path)
    except HistnormError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
