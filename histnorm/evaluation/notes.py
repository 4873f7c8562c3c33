"""What a comparison's table cannot say: why it gives no verdict, and what its rows knew before."""

from collections.abc import Iterator, Sequence

from histnorm.evaluation.results import SystemResult
from histnorm.evaluation.significance import FEWEST_BLOCKS, FEWEST_DISCORDANT
from histnorm.evaluation.systems import LEXICON


def notes(rows: Sequence[SystemResult], period: str | None) -> Iterator[str]:
    estimates = [(row.name, row.estimate) for row in rows if row.estimate]
    estimates += [(row.name, each.estimate) for row in rows for each in row.tagging.values()]
    if any(estimate.interval is None for _, estimate in estimates):
        yield (
            "The test is too short for an interval or a verdict. Those need "
            f"{FEWEST_BLOCKS} blocks of sentences in each text, which is 100 to 200 tokens."
        )
    close = (
        name
        for name, estimate in estimates
        if estimate.p_value is not None and estimate.discordant < FEWEST_DISCORDANT
    )
    if names := ", ".join(dict.fromkeys(close)):
        yield (
            f"The test is too short to tell the best row from {names}. They differ in fewer than "
            f"{FEWEST_DISCORDANT} tokens, and so few can always be chance."
        )
    informed = (row.name for row in rows if set(row.built_in) - {LEXICON})
    if estimates and (names := ", ".join(informed)):
        yield (
            f"Built-in profiles help {names}. Some were estimated from public corpora, so on "
            "those the scores are too good; --period generic leaves them out."
        )
    if period is None and any(row.curve and row.built_in for row in rows):
        yield "The learning curves start from the generic profile, which no corpus has shaped."
