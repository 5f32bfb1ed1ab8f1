"""Private notices that lead somewhere: rejections, confirmations and offers of a game."""

from bot.locales import Translator
from bot.rendering.colors import CORAL
from bot.ui.components import Button, ButtonStyle, Screen
from bot.ui.custom_ids import CustomId, NewGameId
from bot.ui.formatting import format_subtext, join_lines
from engine.errors import ActionRejectedError
from engine.match.config import MatchConfig


def build_practice_button(translate: Translator, config: MatchConfig) -> Button:
    """Return the button that starts a game for one, on a board like that of `config`."""
    label = translate("button.own_game", game=translate(f"game.{config.game_name}"))
    return Button(
        label, NewGameId(config.game_name, config.variant, config.theme), ButtonStyle.PRIMARY
    )


def render_rejection(
    translate: Translator, error: ActionRejectedError, *buttons: Button, footnote: str = ""
) -> Screen:
    """Return the message that `error` names."""
    # Commands and options are named as the player's command picker shows them.
    details = {
        name: translate(f"name.{value}") if name in {"command", "option"} else value
        for name, value in error.details.items()
    }
    text = join_lines(translate(f"refusal.{error.reason}", **details), format_subtext(footnote))
    return Screen([text, list(buttons)], CORAL)


def render_notice(text: str, *buttons: Button) -> Screen:
    """Return `text` above `buttons`."""
    return Screen([text, list(buttons)])


def render_confirmation(
    translate: Translator,
    question: str,
    confirm_label: str,
    confirm_id: CustomId,
    cancel_id: CustomId,
) -> Screen:
    """Return `question` with a red button and Cancel."""
    buttons = [
        Button(confirm_label, confirm_id, ButtonStyle.DANGER),
        Button(translate("button.cancel"), cancel_id),
    ]
    return Screen([question, buttons], CORAL)
