"""`takeback demo`: play an example, take back a turn, replay to an earlier one, and verify."""

from typing import Any

import click

from ...core.errors import invalid, quote, suggest
from ...game import Game
from ...ledger import Ledger
from . import options
from .playing import send
from .proving import print_verification
from .tables import print_board
from .terminal import hint, print_json, print_passage, say


@click.command()
@options.with_ledger
@click.argument("name", required=False)
def demo(ledger: Ledger, name: str | None, as_json: bool) -> int:
    """Play an example fight, and show what can be done with its log."""
    game = _play_example(ledger, name)
    if as_json:
        print_json(game.state())
        return 0
    _heading(f"The fight: takeback log {game.id}")
    turns = []
    for passage in game.story():
        print_passage(passage)
        if passage.turn and any(line.event == "turn_started" for line in passage.lines):
            turns.append(passage)
    say()
    print_board(game)

    end = game.state().seq
    steps = len(
        {
            passage.seq
            for passage in game.story(after=turns[-1].seq - 1)
            if passage.action["type"] != "note"
        }
    )
    _heading(f"Take back the last turn: takeback undo {game.id} {steps}")
    send(game, {"type": "undo", "steps": steps})
    say()
    print_board(game)

    earlier = turns[len(turns) // 2]
    when = f"--round {earlier.round} --turn {earlier.turn}"
    _heading(f"Replay to an earlier turn: takeback state {game.id} {when}")
    print_board(game, game.moment(earlier.round, earlier.turn))

    _heading(f"Check the log: takeback verify {game.id}")
    report = game.verify()
    print_verification(report)
    say()
    hint(
        f"To see the fight to its end again: takeback rewind {game.id} {end}{options.same_store()}"
    )
    return 0 if report.ok else 1


def _play_example(ledger: Ledger, name: str | None) -> Game:
    import tomllib
    from importlib.resources import as_file, files

    from ..scripts import play_script

    examples = files("takeback.examples")
    scripts: dict[str, Any] = tomllib.loads((examples / "demos.toml").read_text("utf-8"))
    name = name or next(iter(scripts))
    if name not in scripts:
        raise invalid(f"There is no demo {quote(name)}{suggest(name, scripts)}")
    with as_file(examples / scripts[name]) as path:
        return play_script(ledger, str(path), hint)


def _heading(text: str) -> None:
    say()
    say(f"== {text}", bold=True, fg="cyan")
    say()
