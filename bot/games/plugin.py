"""What a game's package supplies, and what it is given."""

from collections.abc import Callable
from typing import NamedTuple

from bot.discord_adapter.commands import Command
from bot.handlers.match_responder import MatchResponder
from bot.handlers.new_game import NewGameHandler
from bot.services.session_finder import SessionFinder
from bot.ui.presenter import AnyPresenter


class CommandDependencies(NamedTuple):
    """Most commands need only `new_games`. The others serve a command that also takes moves."""

    new_games: NewGameHandler
    responder: MatchResponder
    finder: SessionFinder


class GamePlugin(NamedTuple):
    """One game's screens and its slash command."""

    presenter: AnyPresenter
    create_command: Callable[[CommandDependencies], Command]
