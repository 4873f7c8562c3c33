"""The command line. A command's module imports what is slow only when the command runs."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from histnorm import __version__
from histnorm.support.errors import HistnormError

_COMMANDS = (
    "normalise",
    "tag",
    "review",
    "align",
    "train",
    "train-tagger",
    "evaluate",
    "compare",
    "variants",
    "download",
    "info",
    "export",
)
_ALIASES = {"normalize": "normalise"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in _COMMANDS:
            return None
        name = name.replace("-", "_")
        command: click.Command = getattr(import_module(f"histnorm.cli.{name}"), name)
        return command

    def main(self, *arguments: Any, **settings: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe would be cp1252
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HistnormError as error:
            raise click.ClickException(str(error)) from None
        except click.UsageError as error:
            error.ctx = None  # one line, without the usage text
            raise
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'output'}: {error.strerror}") from None


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(f"histnorm: {record.getMessage()}", err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="histnorm")
def main() -> None:
    """Turn historical spelling into modern spelling, and tag it for part of speech."""
    log = logging.getLogger("histnorm")
    log.handlers, log.propagate = [_Messages()], False
    log.setLevel(logging.INFO)
    for stop in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(stop) is signal.SIG_DFL:  # unwind, so that no draft is left
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(200_000, 50, 100)  # millions of small tuples, and almost no cycles
    atexit.register(gc.freeze)  # the caches need not be taken apart before the process ends
    if "numpy" not in sys.modules:  # idle BLAS threads spin, and the matrices here are small
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
