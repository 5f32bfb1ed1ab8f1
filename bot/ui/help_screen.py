"""`/help`: the list of commands, and a page for each game."""

from bot.locales import Translator
from bot.ui.components import Button, Screen
from bot.ui.custom_ids import HelpId
from bot.ui.dialogs import build_practice_button
from bot.ui.formatting import format_subtext, join_lines
from bot.ui.presenter import AnyPresenter, Presenters
from engine.match.config import MatchConfig


def render_overview(translate: Translator, presenters: Presenters) -> Screen:
    """Return a line for each command, and a button for each game."""
    game_lines = [
        f"{presenter.icon} `/{translate(f'name.{name}')}` {translate(f'summary.{name}')}"
        for name, presenter in presenters.items()
    ]
    buttons = [
        Button(translate(f"game.{name}"), HelpId(name), emoji=presenter.icon)
        for name, presenter in presenters.items()
    ]
    text = join_lines(f"### {translate('help.title')}", *game_lines, translate("help.overview"))
    return Screen([text, format_subtext(translate("help.more")), buttons])


def render_game_help(translate: Translator, presenter: AnyPresenter) -> Screen:
    """Return a game's rule, an example image and some tips."""
    game = presenter.game
    title = f"### {presenter.icon} {translate(f'game.{game.name}')}"
    rule, *tips = translate(f"help.{game.name}").splitlines()
    buttons = [
        build_practice_button(translate, MatchConfig.for_practice(game)),
        Button(translate("help.all"), HelpId()),
    ]
    return Screen(
        [title, rule, presenter.render_help_image(translate) or "", *tips, buttons],
        presenter.accent_color,
    )
