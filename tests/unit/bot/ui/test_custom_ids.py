import pytest

from bot.models import LeaderboardScope, Period
from bot.ui import custom_ids as ids
from bot.ui.custom_id_parser import parse_custom_id
from tests.support.rejections import get_rejection

GLOBAL = LeaderboardScope.GLOBAL
POSTED_IDS = {
    "board:1:play run east 0": ids.MoveId(1, "run east 0"),
    "board:1:again": ids.PlayerControlId(1, ids.MatchControl.REMATCH),
    "own:1:kind 3 4": ids.PrivateMoveId(1, "kind 3 4"),
    "watch:1": ids.WatchId(1),
    "watch:1:0": ids.WatchId(1, 0),
    "hall:1:join": ids.PublicControlId(1, ids.MatchControl.JOIN),
    "form:1": ids.OpenModalId(1),
    "typed:1:pairs 2": ids.TypedMoveId(1, "pairs 2"),
    "look:1:3d/neon": ids.ViewModeId(1, "3d/neon"),
    "page:1:map 0 0": ids.OpenDetailId(1, "map 0 0"),
    "turn:1:map 0 1": ids.SwitchDetailId(1, "map 0 1"),
    "share:1": ids.ShareId(1),
    "stop:1": ids.StopId(1),
    "quit:1": ids.ConfirmQuitId(1),
    "cancel": ids.CancelQuitId(),
    "resume:1": ids.ResumeId(1),
    "deal:link:mini/up:solo:nature:7:CODE": ids.NewGameId("link", "mini/up", "nature", 7, "CODE"),
    "daily:maze:recap-9": ids.DailyId("maze", "recap-9"),
    "ranks:5:link:2:week:global:3": ids.LeaderboardPageId(5, "link", 2, Period.WEEK, GLOBAL, 3),
    "boards:5:link:2:all:global:0": ids.LeaderboardSelectId(5, "link", 2, Period.ALL, GLOBAL),
    "game_ranks:5:link:today:global": ids.LeaderboardGameId(5, "link", Period.TODAY, GLOBAL),
    "season:5:last_week:2": ids.SeasonId(5, ids.SeasonPage.LAST_WEEK, 2),
    "help:": ids.HelpId(),
    "settings:reset:maze:wins": ids.SettingsId(ids.SettingsAction.RESET_LADDER, "maze:wins"),
    "privacy:unlist": ids.PrivacyId(ids.PrivacyAction.OPT_OUT),
}


@pytest.mark.parametrize(("text", "custom_id"), POSTED_IDS.items())
def test_custom_id_keeps_its_posted_text(text, custom_id):
    assert (parse_custom_id(text), custom_id.serialize()) == (custom_id, text)


def test_every_kind_of_custom_id_is_pinned_and_routed(harness):
    pinned_types = set(map(type, POSTED_IDS.values()))
    assert (
        pinned_types
        == set(ids.CustomId.__subclasses__())
        == set(harness.application.router._handlers)
    )


@pytest.mark.parametrize(
    "text",
    ["", "board:1:jion", "board:-1:join", f"board:{2**63}:join", "ranks:5:link:2:year:global:3"],
)
def test_parse_custom_id_rejects_unknown_text(text):
    assert get_rejection(parse_custom_id, text) == ("unknown_action", {})
