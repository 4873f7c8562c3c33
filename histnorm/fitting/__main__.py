"""Refit the numbers that ship with histnorm: `python -m histnorm.fitting FOLDER [PART]...`."""

import argparse
from pathlib import Path

from histnorm.fitting import alternations, profiles, sheet
from histnorm.support.errors import HistnormError
from histnorm.support.files import replacing

# In the order in which they run: the sheet's weights are fitted on the profiles' suggestions.
PARTS = {"profiles": profiles.refit, "sheet": sheet.refit, "alternations": alternations.refit}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m histnorm.fitting",
        description="Refit histnorm's numbers, and replace their files in the package.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="has pairs/NAME/train.tsv")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"no part {min(unknown)!r}; choose from {', '.join(PARTS)}")
    try:
        for part in sorted(set(given.parts) or PARTS, key=list(PARTS).index):
            for path, content in PARTS[part](given.folder):
                with replacing(path) as file:
                    file.write(content.encode())
                print(path)
    except HistnormError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
