"""A progress bar on standard error, with messages above it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

Advance = Callable[[int], None]


@contextmanager
def progress_bar(total: int, shown: bool) -> Iterator[Advance]:
    """Gives a function that moves the bar on by so many of the `total` bytes."""
    if not shown:
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console
    from rich.control import Control
    from rich.segment import ControlType

    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.DownloadColumn(),
        progress.TimeRemainingColumn(),
    )
    console = Console(stderr=True, soft_wrap=True)

    def clear_line(_: logging.LogRecord) -> bool:
        """Make room for a message. The bar is drawn again below it."""
        console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
        return True

    with ExitStack() as stack:
        for handler in logging.getLogger("histnorm").handlers:
            handler.addFilter(clear_line)
            stack.callback(handler.removeFilter, clear_line)
        bar = progress.Progress(*columns, console=console, transient=True, redirect_stdout=False)
        task = stack.enter_context(bar).add_task("", total=total)
        yield lambda step: bar.advance(task, step)
