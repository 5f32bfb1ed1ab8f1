"""The ratings after a race. Two players are rated against each other once a day at most."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from sqlalchemy import BigInteger, Connection, bindparam, select

from bot.db.periods import ALL_TIME_KEY
from bot.db.ratings import SkillRating, update_ratings
from bot.db.standing_writer import ESTABLISHED_RANK_OFFSET, Score
from bot.db.tables import score_events, standings
from engine.time_units import DAY_MS

MIN_OPPONENT_COUNT = 3
"""A rating is provisional until it rests on this many different opponents."""

_USER_IDS = bindparam("user_ids", type_=BigInteger, expanding=True)
_LADDER_FILTER: dict[str, object] = {name: bindparam(name) for name in ("scope_id", "ladder_key")}
_SELECT_LATEST_RATING = (
    select(score_events.c.mu, score_events.c.sigma)
    .filter_by(user_id=bindparam("user_id"), **_LADDER_FILTER)
    .order_by(score_events.c.id.desc())
    .limit(1)
)
_SELECT_RECENT_RACES = (
    select(score_events.c.user_id, score_events.c.session_id)
    .filter_by(**_LADDER_FILTER)
    .where(score_events.c.user_id.in_(_USER_IDS), score_events.c.recorded_at >= bindparam("since"))
)
_SELECT_ESTABLISHED = (
    select(standings.c.user_id)
    .filter_by(period_key=ALL_TIME_KEY, **_LADDER_FILTER)
    .where(standings.c.user_id.in_(_USER_IDS), standings.c.rank_value > ESTABLISHED_RANK_OFFSET)
)
_OWN_EVENTS = score_events.alias()
_SELECT_RIVALS = (
    select(score_events.c.user_id)
    .filter_by(**_LADDER_FILTER)
    .where(
        score_events.c.session_id.in_(
            select(_OWN_EVENTS.c.session_id).filter_by(
                user_id=bindparam("user_id"), **_LADDER_FILTER
            )
        )
    )
    .distinct()
    .limit(MIN_OPPONENT_COUNT + 1)
)


def calculate_rating_scores(
    connection: Connection, template: Score, ranks_by_user: Mapping[int, int]
) -> list[Score]:
    """Return `template` completed for each racer who met someone for the first time today."""
    ladder_filter = {"scope_id": template.scope_id, "ladder_key": template.ladder.key}
    parameters = ladder_filter | {"user_ids": list(ranks_by_user)}
    races: dict[int, set[int]] = defaultdict(set)
    day_start = template.recorded_at // DAY_MS * DAY_MS
    for user_id, session_id in connection.execute(
        _SELECT_RECENT_RACES, parameters | {"since": day_start}
    ):
        races[user_id].add(session_id)
    established_ids = set(connection.scalars(_SELECT_ESTABLISHED, parameters))

    @cache
    def read_rating(user_id: int) -> SkillRating:
        stored = connection.execute(
            _SELECT_LATEST_RATING, ladder_filter | {"user_id": user_id}
        ).first()
        return SkillRating(*stored) if stored else SkillRating()

    @cache
    def rate_field(user_ids: tuple[int, ...]) -> list[SkillRating]:
        return update_ratings(
            list(map(read_rating, user_ids)), [ranks_by_user[user_id] for user_id in user_ids]
        )

    def is_established(user_id: int, field: tuple[int, ...]) -> bool:
        if user_id in established_ids or len(field) > MIN_OPPONENT_COUNT:
            return True
        rival_ids = connection.scalars(_SELECT_RIVALS, ladder_filter | {"user_id": user_id})
        return len({*field, *rival_ids}) > MIN_OPPONENT_COUNT

    scores = []
    for user_id in ranks_by_user:
        field = tuple(
            other
            for other in ranks_by_user
            if other == user_id or races[other].isdisjoint(races[user_id])
        )
        if len(field) > 1:
            rating = rate_field(field)[field.index(user_id)]
            score = template._replace(
                user_id=user_id,
                value=rating.display_value,
                rating_delta=rating.display_value - read_rating(user_id).display_value,
                mu=rating.mu,
                sigma=rating.sigma,
                is_established=is_established(user_id, field),
            )
            scores.append(score)
    return scores
