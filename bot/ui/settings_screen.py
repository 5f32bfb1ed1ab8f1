"""`/settings`."""

from collections.abc import Mapping, Sequence

from bot.locales import LANGUAGES, Translator, get_translator
from bot.models import RoleProblem, ServerSettings, User
from bot.ui.components import (
    MAX_SELECT_OPTIONS,
    Block,
    Button,
    ChannelSelect,
    Modal,
    Screen,
    StringSelect,
    UserSelect,
)
from bot.ui.custom_ids import SettingsAction, SettingsId
from bot.ui.formatting import clean_name, format_subtext, join_lines, join_with_dots
from bot.ui.leaderboard_screen import format_leaderboard_name
from bot.ui.presenter import Presenters

PRIVATE_CHOICE, NO_ROLE_CHOICE = "private", "none"

_AUTOMATIC_LANGUAGE = "auto"


def render_settings(
    translate: Translator,
    settings: ServerSettings,
    ladder_names: Mapping[str, str],
    role_names: Mapping[int, str],
    *,
    was_saved: bool,
    has_deleted_channel: bool,
) -> Screen:
    """Return a control for each setting, and those that clear leaderboards."""
    languages = {_AUTOMATIC_LANGUAGE: translate("settings.automatic")}
    languages |= {language: get_translator(language)("language") for language in LANGUAGES}
    recap_ids = [settings.recap_channel_id] if settings.recap_channel_id else []
    hours = {str(hour): translate("settings.hour", hour=f"{hour:02}") for hour in range(24)}
    hour_select = StringSelect(
        SettingsId(SettingsAction.SET_RECAP_HOUR), "UTC", hours, str(settings.recap_hour_utc)
    )
    blocks: list[Block] = [
        join_lines(
            f"### ⚙️ {translate('settings.title')}",
            translate("settings.saved") if was_saved else "",
            translate("settings.deleted_channel") if has_deleted_channel else "",
            translate("settings.channels"),
        ),
        ChannelSelect(
            SettingsId(SettingsAction.SET_CHANNELS),
            translate("settings.anywhere"),
            settings.allowed_channel_ids,
            MAX_SELECT_OPTIONS,
        ),
        StringSelect(
            SettingsId(SettingsAction.SET_SOLO_VISIBILITY),
            translate("settings.solo_public"),
            {
                "public": translate("settings.solo_public"),
                PRIVATE_CHOICE: translate("settings.solo_private"),
            },
            PRIVATE_CHOICE if settings.are_solo_games_private else "public",
        ),
        translate("settings.language"),
        StringSelect(
            SettingsId(SettingsAction.SET_LANGUAGE),
            translate("settings.automatic"),
            languages,
            settings.language or _AUTOMATIC_LANGUAGE,
        ),
        translate("settings.recap"),
        ChannelSelect(
            SettingsId(SettingsAction.SET_RECAP_CHANNEL), translate("settings.off"), recap_ids, 1
        ),
        hour_select if recap_ids else "",
        *_render_role_setting(translate, settings, role_names),
        translate("settings.tidy"),
        UserSelect(SettingsId(SettingsAction.ASK_REMOVE), translate("settings.remove")),
        [Button(translate("settings.find"), SettingsId(SettingsAction.ASK_NAME))],
        StringSelect(
            SettingsId(SettingsAction.ASK_RESET), translate("settings.reset"), ladder_names
        ),
    ]
    return Screen(blocks)


def format_role_problem(translate: Translator, problem: RoleProblem) -> str:
    """Return why the champion role cannot be moved, and what to do."""
    return translate("settings.role_failed", reason=translate(f"role_problem.{problem}"))


def get_ladder_names(translate: Translator, presenters: Presenters) -> dict[str, str]:
    """Return the name of each ladder, by key. It lists every leaderboard that ranks the ladder."""
    names: dict[str, str] = {}
    for game_name, presenter in presenters.items():
        for spec in presenter.game.leaderboards:
            if spec.ladder.key in names:
                names[spec.ladder.key] += f" + {translate(f'choice.{spec.kind}')}"
            else:
                names[spec.ladder.key] = join_with_dots(
                    translate(f"game.{game_name}"), format_leaderboard_name(translate, spec)
                )
    return names


def build_name_modal(translate: Translator) -> Modal:
    """Return the modal that finds a player whom the member list lacks, because they have left."""
    return Modal(
        custom_id=SettingsId(SettingsAction.FIND_PLAYER),
        title=translate("settings.find_title"),
        text=translate("settings.find_text"),
        label=translate("settings.find_label"),
        placeholder="",
        max_length=64,
        is_multiline=False,
    )


def render_player_matches(translate: Translator, players: Sequence[User]) -> Screen:
    """Return a select of the first of `players`, each of whom can be removed from the boards."""
    buttons = [
        Button(translate("settings.find"), SettingsId(SettingsAction.ASK_NAME)),
        Button(translate("button.cancel"), SettingsId(SettingsAction.SHOW)),
    ]
    if not players:
        return Screen([translate("settings.not_found"), buttons])
    labels = {
        str(user.id): f"{clean_name(user.name) or '?'} · {user.id}"
        for user in players[:MAX_SELECT_OPTIONS]
    }
    select = StringSelect(
        SettingsId(SettingsAction.ASK_REMOVE), translate("settings.remove"), labels
    )
    return Screen(
        [translate("settings.found", n=len(players), limit=MAX_SELECT_OPTIONS), select, buttons]
    )


def _render_role_setting(
    translate: Translator, settings: ServerSettings, role_names: Mapping[int, str]
) -> list[Block]:
    role_id, problem = settings.champion_role_id, settings.role_problem
    labels = {NO_ROLE_CHOICE: translate("settings.off")}
    labels |= {
        str(other_id): clean_name(name) or str(other_id)
        for other_id, name in sorted(role_names.items(), key=lambda item: item[0] != role_id)[
            : MAX_SELECT_OPTIONS - 1
        ]
    }
    text = join_lines(
        translate("settings.role") + (f" <@&{role_id}>" if role_id else ""),
        format_role_problem(translate, problem) if role_id and problem else "",
        format_subtext(translate("settings.role_rules")),
    )
    select = StringSelect(
        SettingsId(SettingsAction.SET_CHAMPION_ROLE),
        translate("settings.role_change"),
        labels,
        str(role_id or NO_ROLE_CHOICE),
    )
    return [text, select]
