"""`/privacy`."""

from bot.locales import Translator
from bot.ui.components import Button, ButtonStyle, Screen
from bot.ui.custom_ids import PrivacyAction, PrivacyId
from bot.ui.formatting import join_lines


def render_privacy(translate: Translator, *, is_listed: bool) -> Screen:
    """Return what is stored, with the buttons to opt in or out, export and delete."""
    toggle = PrivacyAction.OPT_OUT if is_listed else PrivacyAction.OPT_IN
    return Screen(
        [
            join_lines(f"### 🔒 {translate('privacy.title')}", translate("privacy.about")),
            translate("privacy.listed" if is_listed else "privacy.unlisted"),
            [Button(translate(f"privacy.{toggle}"), PrivacyId(toggle), ButtonStyle.PRIMARY)],
            [
                Button(translate("privacy.export"), PrivacyId(PrivacyAction.EXPORT)),
                Button(
                    translate("privacy.delete"),
                    PrivacyId(PrivacyAction.ASK_DELETE),
                    ButtonStyle.DANGER,
                ),
            ],
        ]
    )
