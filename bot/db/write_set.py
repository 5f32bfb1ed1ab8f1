"""The rows that one action writes."""

import asyncio
from collections import defaultdict
from enum import IntEnum, auto
from typing import Any, NamedTuple

from bot.db.checkpoints import encode_checkpoint
from bot.db.score_writer import MatchOutcome
from bot.models import ChannelContext, MessageHandle, ScoreChangesByUser, User
from engine.match.events import MatchEvent, serialize_payload
from engine.match.state import AnyMatch

Commit = asyncio.Future[dict[int, ScoreChangesByUser]]
"""Done once a write set is durable, with the score changes of the sessions that ended, by id."""


class WriteKind(IntEnum):
    """The statements of a commit, in the order that they run."""

    INSERT_SESSION = auto()
    INSERT_DAILY_ATTEMPT = auto()
    DELETE_DAILY_ATTEMPT = auto()
    INSERT_EVENT = auto()
    UPSERT_CHECKPOINT = auto()
    UPSERT_SEAT = auto()
    RENAME_USER = auto()
    UPDATE_SCHEDULE = auto()
    RELEASE_SEATS = auto()
    UPSERT_MESSAGE_HANDLE = auto()


class Erasure(NamedTuple):
    """The deletion of a user, with the unfinished sessions that the same write set vacates."""

    user_id: int
    session_ids: frozenset[int]


class WriteSet:
    """Writes that are committed together or not at all."""

    def __init__(self) -> None:
        self.dependencies: list[Commit] = []
        """The commits that these writes build on, and fail with."""
        self.rows: dict[WriteKind, list[dict[str, Any]]] = defaultdict(list)
        self.outcomes: list[MatchOutcome] = []
        self.erasure: Erasure | None = None

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to commit. An outcome always comes with an event."""
        return not self.rows and self.erasure is None

    def add_session(
        self, session_id: int, match: AnyMatch, serialized_board: str, channel: ChannelContext
    ) -> None:
        """Insert a session that has no events yet."""
        self._add_row(
            WriteKind.INSERT_SESSION,
            id=session_id,
            game=match.config.game_name,
            daily_day=match.config.daily_day,
            config=match.config.to_json(),
            seed=match.seed,
            serialized_board=serialized_board,
            downtime_ms=0,
            scope_id=channel.scope_id,
            channel_id=channel.channel_id,
            shard_key=channel.shard_key,
            language=channel.language,
        )

    def add_event(self, session_id: int, sequence_number: int, event: MatchEvent) -> None:
        """Append to a log. If another process has taken `sequence_number`, the commit conflicts."""
        self._add_row(
            WriteKind.INSERT_EVENT,
            session_id=session_id,
            sequence_number=sequence_number,
            seat=event.seat,
            payload=serialize_payload(event.payload),
            match_time_ms=event.match_time_ms,
        )

    def set_checkpoint(self, session_id: int, match: AnyMatch) -> None:
        """Store the state of `match`, whose latest event is in this write set."""
        self._add_row(
            WriteKind.UPSERT_CHECKPOINT, session_id=session_id, content=encode_checkpoint(match)
        )

    def set_seat(
        self,
        session_id: int,
        seat: int,
        user: User,
        channel_id: int,
        activation_sequence: int | None,
    ) -> None:
        """Link `user` to a seat. Without `activation_sequence` it is none of their open games."""
        self._add_row(
            WriteKind.UPSERT_SEAT,
            session_id=session_id,
            seat=seat,
            user_id=user.id,
            display_name=user.name,
            channel_id=channel_id,
            activation_sequence=activation_sequence,
        )

    def set_schedule(
        self,
        session_id: int,
        deadline_at: int | None,
        ended_at: int | None,
        *,
        is_fixed: bool = False,
    ) -> None:
        """Store a session's deadline and end. An ended one leaves its players' open games."""
        self._add_row(
            WriteKind.UPDATE_SCHEDULE,
            target_id=session_id,
            deadline_at=deadline_at,
            ended_at=ended_at,
            is_deadline_fixed=is_fixed,
        )
        if ended_at is not None:
            self._add_row(WriteKind.RELEASE_SEATS, target_id=session_id)

    def set_message_handle(self, session_id: int, message_key: int, handle: MessageHandle) -> None:
        """Store the token that can edit one of a session's messages."""
        self._add_row(
            WriteKind.UPSERT_MESSAGE_HANDLE,
            session_id=session_id,
            message_key=message_key,
            interaction_token=handle.token,
            expires_at=handle.expires_at,
            message_id=handle.message_id,
            is_original_response=handle.is_original_response,
            language=handle.language,
            scope_id=handle.scope_id,
        )

    def add_daily_attempt(
        self, session_id: int, day: int, game_name: str, user_id_hash: str
    ) -> None:
        """Spend a user's attempt at a daily. If it is already spent, the commit conflicts."""
        self._add_row(
            WriteKind.INSERT_DAILY_ATTEMPT,
            day=day,
            game=game_name,
            user_id_hash=user_id_hash,
            session_id=session_id,
        )

    def delete_daily_attempt(self, session_id: int) -> None:
        """Give back the daily attempt that `session_id` spent, if any."""
        self._add_row(WriteKind.DELETE_DAILY_ATTEMPT, target_id=session_id)

    def rename_user(self, user_id: int, scope_id: int, name: str) -> None:
        """Correct the name of `user_id` in `scope_id`, if they have one there."""
        self._add_row(
            WriteKind.RENAME_USER, target_id=user_id, target_scope_id=scope_id, new_name=name
        )

    def _add_row(self, kind: WriteKind, /, **row: object) -> None:
        self.rows[kind].append(row)
