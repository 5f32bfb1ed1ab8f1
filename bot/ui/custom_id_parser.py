"""Parses custom ids, which are no more to be trusted than any other input."""

from bot.models import LeaderboardScope, Period
from bot.ui import custom_ids as ids
from engine.errors import ActionRejectedError

NONCE_SEPARATOR = "#"
"""What follows it only makes the id of a modal unique."""

_MAX_DIGIT_COUNT = 19


def parse_custom_id(text: str) -> ids.CustomId:
    """Return the id in `text`, or raise `ActionRejectedError`."""
    try:
        return _parse_fields(text.partition(NONCE_SEPARATOR)[0].split(":"))
    except ValueError:
        raise ActionRejectedError("unknown_action") from None


def parse_number(text: str) -> int:
    """Return a number that fits a database column, or raise `ActionRejectedError`."""
    if not (
        text.isascii() and text.isdecimal() and len(text) <= _MAX_DIGIT_COUNT and int(text) < 2**63
    ):
        raise ActionRejectedError("unknown_action")
    return int(text)


def _parse_fields(fields: list[str]) -> ids.CustomId:
    match fields:
        case ["board", session_id, request] if request.startswith(ids.MOVE_PREFIX):
            return ids.MoveId(parse_number(session_id), request.removeprefix(ids.MOVE_PREFIX))
        case ["board", session_id, control]:
            return ids.PlayerControlId(parse_number(session_id), ids.MatchControl(control))
        case ["own", session_id, action_text]:
            return ids.PrivateMoveId(parse_number(session_id), action_text)
        case ["watch", session_id]:
            return ids.WatchId(parse_number(session_id))
        case ["watch", session_id, page_index]:
            return ids.WatchId(parse_number(session_id), parse_number(page_index))
        case ["hall", session_id, control]:
            return ids.PublicControlId(parse_number(session_id), ids.MatchControl(control))
        case ["form", session_id, *_]:
            return ids.OpenModalId(parse_number(session_id))
        case ["typed", session_id, action_text]:
            return ids.TypedMoveId(parse_number(session_id), action_text)
        case ["look", session_id, view_mode]:
            return ids.ViewModeId(parse_number(session_id), view_mode)
        case ["page", session_id, page]:
            return ids.OpenDetailId(parse_number(session_id), page)
        case ["turn", session_id, page]:
            return ids.SwitchDetailId(parse_number(session_id), page)
        case ["share", session_id, *_]:
            return ids.ShareId(parse_number(session_id))
        case ["stop", session_id, *_]:
            return ids.StopId(parse_number(session_id))
        case ["quit", session_id]:
            return ids.ConfirmQuitId(parse_number(session_id))
        case ["cancel"]:
            return ids.CancelQuitId()
        case ["resume", session_id, *_]:
            return ids.ResumeId(parse_number(session_id))
        case ["deal", game_name, variant, "solo", theme, replaced_id, board_code]:
            return ids.NewGameId(game_name, variant, theme, parse_number(replaced_id), board_code)
        case ["daily", game_name, marker]:
            return ids.DailyId(game_name, marker)
        case [
            "ranks" | "boards" as prefix,
            requester_id,
            game_name,
            index,
            period,
            scope,
            page_index,
        ]:
            id_type = ids.LeaderboardPageId if prefix == "ranks" else ids.LeaderboardSelectId
            return id_type(
                requester_id=parse_number(requester_id),
                game_name=game_name,
                leaderboard_index=parse_number(index),
                period=Period(period),
                scope=LeaderboardScope(scope),
                page_index=parse_number(page_index),
            )
        case ["game_ranks", requester_id, game_name, period, scope]:
            return ids.LeaderboardGameId(
                parse_number(requester_id), game_name, Period(period), LeaderboardScope(scope)
            )
        case ["season", requester_id, page, page_index]:
            return ids.SeasonId(
                parse_number(requester_id), ids.SeasonPage(page), parse_number(page_index)
            )
        case ["help", game_name]:
            return ids.HelpId(game_name)
        case ["settings", action, *target]:
            return ids.SettingsId(ids.SettingsAction(action), ":".join(target))
        case ["privacy", action]:
            return ids.PrivacyId(ids.PrivacyAction(action))
    raise ValueError(f"unknown custom id: {fields}")
