"""Plain records that pass between the database, the services and the screens."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypedDict

GLOBAL_SCOPE_ID = 0
"""The scope that every result also counts in. Any other is a server's id, or a DM's."""
PUBLIC_MESSAGE = -1
"""The message key of what the whole channel sees. A private view's key is its seat."""
PAGE_SIZE = 10
MAX_GLOBAL_RANK = 1000
"""A global leaderboard lists this many, so that its cost does not grow with the players."""

Clock = Callable[[], int]
"""Returns the time in ms since 1970."""


class Period(StrEnum):
    """The calendar periods of a leaderboard, in UTC. The values are public."""

    TODAY = "today"
    WEEK = "week"
    LAST_WEEK = "last_week"
    MONTH = "month"
    ALL = "all"


class LeaderboardScope(StrEnum):
    """Whose results a leaderboard holds. The values are public."""

    SERVER = "server"
    GLOBAL = "global"


class ShardSet(NamedTuple):
    """The gateway shards that a process serves."""

    total_count: int = 1
    ids: tuple[int, ...] = (0,)


class User(NamedTuple):
    """A Discord user, with their name where they are playing."""

    id: int
    name: str


class ChannelContext(NamedTuple):
    """Where an interaction happened, or a session is played."""

    scope_id: int
    channel_id: int
    shard_key: int
    """Modulo the shard count, this is the shard that receives the channel's events."""
    language: str
    """The language of shared messages."""


class MessageHandle(NamedTuple):
    """A message of the bot's, and the interaction token that can still edit it."""

    token: str
    expires_at: int
    message_id: int
    is_original_response: bool
    """Whether it is the token's own response rather than a follow-up."""
    language: str
    scope_id: int | None
    """Where the message is, which for a daily need not be where the session began."""


class ScoreChange(NamedTuple):
    """What a match just added to one of a player's ladders, and the totals after it."""

    value: int
    rating_delta: int | None
    current_streak: int
    min_value: int | None
    max_value: int | None


ScoreChangesByUser = Mapping[int, Mapping[str, ScoreChange]]
"""By user id, then by ladder key."""


class LeaderboardEntry(NamedTuple):
    """One row of a leaderboard."""

    rank: int | None
    """None below `MAX_GLOBAL_RANK`."""
    name: str
    value: int
    is_requester: bool
    is_provisional: bool = False


class LeaderboardPage(NamedTuple):
    """Up to `PAGE_SIZE` rows, and the requester's own row wherever it is."""

    page_index: int
    entry_count: int
    entries: list[LeaderboardEntry]
    requester_entry: LeaderboardEntry | None

    @property
    def last_page_index(self) -> int:
        """The index of the leaderboard's last page."""
        return max(self.entry_count - 1, 0) // PAGE_SIZE


class LadderStats(NamedTuple):
    """One player's all-time aggregates on one ladder."""

    game_count: int
    total_value: int
    min_value: int | None
    max_value: int | None
    current_streak: int
    best_streak: int
    latest_value: int
    is_provisional: bool


class PlayerStats(NamedTuple):
    """What `/stats` shows. Both mappings are by ladder key."""

    ladders: Mapping[str, LadderStats]
    rating_histories: Mapping[str, list[int]]
    """Recent ratings, oldest first."""


class DailyStanding(NamedTuple):
    """What a finished daily shows beside its result."""

    streak: int
    """In the server where it is shown, as on that server's leaderboards."""
    global_streak: int
    page: LeaderboardPage
    previous_code: str | None
    next_game_name: str | None
    """The first of today's dailies that the player has not finished."""


class DailyAttempt(NamedTuple):
    """How a player's daily stands."""

    is_over: bool
    value: int
    """As on the daily's ladder: 0 unless it was solved and ranked."""
    scope_id: int | None = None
    """Where it counts."""


class DailyCard(NamedTuple):
    """What `/daily` shows."""

    day: int
    scope_id: int
    attempts: Mapping[str, DailyAttempt]
    """By game name, for those that have been opened."""
    streak: int
    """The longest current one among the games."""
    next_game_name: str | None


class ShareKey(NamedTuple):
    """Where and of which day results are shared. The fields are named as the columns are."""

    channel_id: int
    day: int
    scope_id: int


class SharedResult(NamedTuple):
    """One player's result of one daily. The fields are named as the columns are."""

    game: str
    user_id: int
    display_name: str
    strip: str
    value: int


class ShareList(NamedTuple):
    """A channel's message of one day."""

    day: int
    results: Sequence[SharedResult]
    player_count: int
    """Everyone who has played that day in the server, whether or not they have shared."""
    message_id: int | None


class Champion(NamedTuple):
    """A winner of one week in one server."""

    week_start_day: int
    user_id: int
    name: str
    points: int


class RoleHolder(NamedTuple):
    """A member who has been given a champion role. The fields are named as the columns are."""

    scope_id: int
    user_id: int
    role_id: int


class RoleProblem(StrEnum):
    """Why a champion role cannot be moved. The values are stored."""

    DELETED = "deleted"
    PRIVILEGED = "privileged"
    TOO_HIGH = "too_high"
    NO_PERMISSION = "no_permission"
    MEMBER_LEFT = "member_left"
    REJECTED = "rejected"


class DailySummary(NamedTuple):
    """One game's part of a recap."""

    page: LeaderboardPage
    board_code: str | None


class ServerSettings(NamedTuple):
    """What a server has chosen in `/settings`."""

    allowed_channel_ids: tuple[int, ...] = ()
    """Where games may start. Empty means anywhere."""
    language: str | None = None
    recap_channel_id: int | None = None
    recap_hour_utc: int = 8
    removed_at: int | None = None
    """When the bot member was found to be gone."""
    are_solo_games_private: bool = False
    champion_role_id: int | None = None
    role_problem: RoleProblem | None = None


class ServerUpdate(TypedDict, total=False):
    """The values to change in a server's row."""

    allowed_channel_ids: list[int]
    language: str | None
    recap_channel_id: int | None
    recap_hour_utc: int
    last_recap_day: int
    recap_claimed_at: None
    removed_at: None
    are_solo_games_private: bool
    champion_role_id: int | None
    role_problem: RoleProblem | None
    role_moved_week: int


class PendingRecap(NamedTuple):
    """A server whose recap is due."""

    server_id: int
    channel_id: int
    last_recap_day: int
    was_interrupted: bool
    """An earlier attempt may already have posted it."""
