"""The `takeback` command."""

import io
import os
import sys

import click

from ...core.errors import TakebackError, Unavailable, quote, suggest
from . import asking, demo, playing, proving, reading, revising, rulebooks
from .terminal import complain

REFUSED, MISUSED, UNAVAILABLE, INTERRUPTED = 1, 2, 3, 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            ctx.fail(f"There is no command {quote(args[0])}{suggest(args[0], self.commands)}")
        return super().resolve_command(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="takeback")
def takeback() -> None:
    """Referee a tabletop game, and replay, undo or audit any turn of it.

    Start with `takeback demo`. A GAME is its id, or any unique start of it.
    """


for module in (playing, reading, asking, revising, proving):
    for command in module.COMMANDS:
        takeback.add_command(command)
takeback.add_command(rulebooks.rules)
takeback.add_command(demo.demo)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command. Whatever goes wrong is one line, and a non-zero status."""
    try:
        status = takeback.main(arguments or ["--help"], "takeback", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        complain(" ".join(error.format_message().split()))
        return MISUSED
    except TakebackError as error:
        complain(str(error))
        return UNAVAILABLE if isinstance(error, Unavailable) else REFUSED
    except click.Abort:
        return INTERRUPTED
    except OSError as error:
        # Python would report the unwritten output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.strerror or error}.")
        return UNAVAILABLE
    return status if isinstance(status, int) else 0
