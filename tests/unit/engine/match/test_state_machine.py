"""Random joins, quits, moves, waits and rematches, against a model that shares no engine code."""

from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.errors import ActionRejectedError, StaleActionError
from tests.support.match_driver import START_MS, MatchDriver

USERS = st.sampled_from(["ann", "bob", "cat", "dev"])
MOVE_COUNTS = {"pillars": 3, "link": 10}
TIME_LIMITS_MS = {"pillars": (45_000, 45_000), "link": (3_600_000, 60_000)}


def rank_users(keys):
    return {user: 1 + sum(other < key for other in keys.values()) for user, key in keys.items()}


class MatchModel:
    """The rules of docs/games.md, kept in lists of names."""

    def __init__(self, game, mode, round_count, host, now_ms):
        self.game, self.mode, self.round_count = game, mode, round_count
        self.round_number, self.now_ms = 1, now_ms
        self.members, self.leavers, self.carried_points = [host], [], {}
        self.idlers = set()
        self._reset_round("lobby" if mode == "race" else "playing")

    def _reset_round(self, phase):
        self.phase, self.phase_at, self.active_at = phase, self.now_ms, self.now_ms
        self.participants, self.finishers, self.quitters = list(self.members), [], []
        self.move_counts, self.first_finish_at, self.was_played_out = {}, None, False

    @property
    def is_in_break(self):
        has_mover = any(
            user in self.move_counts or user not in self.participants for user in self.members
        )
        return self.was_played_out and self.round_number < self.round_count and has_mover

    def join_match(self, user):
        is_open = self.phase != "over" or self.is_in_break
        has_forfeited = (
            self.mode == "race" and self.phase == "playing" and user in self.participants
        )
        if user in self.members or self.mode == "solo" or not is_open or has_forfeited:
            return
        self.members.append(user)
        self.leavers = [other for other in self.leavers if other != user]
        if self.phase != "over" and user not in self.participants:
            self.participants.append(user)
        self.active_at = self.now_ms

    def quit_match(self, user):
        if user not in self.members or (self.phase == "over" and not self.is_in_break):
            return
        self.members.remove(user)
        self.leavers.append(user)
        if self.phase in {"lobby", "countdown"}:
            self.participants.remove(user)
        elif self.phase == "playing":
            self.quitters = [*(other for other in self.quitters if other != user), user]
        self.active_at = self.now_ms
        self._end_if_nobody_plays()

    def start_countdown(self):
        self.phase, self.phase_at, self.active_at = "countdown", self.now_ms, self.now_ms

    def play_move(self, user):
        if self.mode == "coop":
            self.join_match(user)
        if self.phase != "playing" or user not in self.members or user in self.finishers:
            return
        self.move_counts[user], self.active_at = self.move_counts.get(user, 0) + 1, self.now_ms
        if self.mode == "coop" and sum(self.move_counts.values()) == MOVE_COUNTS[self.game]:
            self.finishers = list({*self.members, *self.move_counts})
        elif self.move_counts[user] == MOVE_COUNTS[self.game]:
            self.finishers.append(user)
            self.first_finish_at = self.first_finish_at or self.now_ms
        self._end_if_nobody_plays()

    def advance_time(self, duration_ms):
        self.now_ms += duration_ms
        if self.phase == "lobby" and self.now_ms >= self.active_at + 14 * 60_000:
            self.phase = "over"
        if self.phase == "countdown" and self.now_ms >= self.phase_at + 3000:
            self.phase, self.phase_at = "playing", self.phase_at + 3000
            self.active_at = self.phase_at
        if self.phase == "playing":
            limit_ms, grace_ms = TIME_LIMITS_MS[self.game]
            closes_at = min(self.phase_at + limit_ms, (self.first_finish_at or 1e99) + grace_ms)
            closes_at = closes_at if self.mode == "race" else 1e99
            expires_at = self.active_at + 30 * 60_000
            if self.now_ms >= min(closes_at, expires_at):
                self.phase, self.was_played_out = "over", closes_at < expires_at

    def start_next_round(self):
        self.carried_points = {user: points for user, points in self.get_totals().items() if points}
        self.idlers = {*self.members} & {*self.participants} - {*self.move_counts}
        self.round_number += 1
        self._reset_round("countdown")

    def get_ranks(self):
        is_sealed = self.game == "pillars" and self.phase != "over"

        def get_key(user):
            if user in self.finishers:
                order = 0 if self.mode == "coop" else self.finishers.index(user)
                return (1, -100) if is_sealed else (0, order)
            if user in self.quitters:
                return 3, -self.quitters.index(user)
            is_measured = self.game == "link" and self.mode != "coop"
            return (
                (1, -self.move_counts[user] * is_measured) if user in self.move_counts else (2, 0)
            )

        return rank_users({user: get_key(user) for user in self.participants})

    def get_totals(self):
        totals = dict.fromkeys([*self.members, *self.participants], 0) | self.carried_points
        ranks = self.get_ranks()
        for user, move_count in self.move_counts.items():
            if user in self.finishers or user not in self.quitters:
                not_above_count = sum(ranks[other] >= ranks[user] for other in self.move_counts)
                totals[user] += not_above_count + (
                    5 if user in self.finishers else move_count // 2 * (self.game == "link")
                )
        return totals

    def get_champions(self):
        if self.round_count == 1 or self.phase != "over" or self.is_in_break:
            return set()
        totals, is_last_round = self.get_totals(), self.round_number == self.round_count
        contenders = {*self.members, *(self.finishers if is_last_round else ())}
        contenders = contenders or [user for user in self.leavers if user in totals][-1:]
        most_points = max((totals[user] for user in contenders), default=0)
        return {user for user in contenders if totals[user] == most_points > 0}

    def _end_if_nobody_plays(self):
        awaited = [
            user for user in self.members if user in self.move_counts or user not in self.idlers
        ]
        if self.phase != "over" and all(user in self.finishers for user in awaited or self.members):
            self.phase, self.was_played_out = "over", bool(self.finishers)


class MatchMachine(RuleBasedStateMachine):
    game = mode = round_count = None

    @initialize()
    def open_match(self):
        self.driver = MatchDriver(self.game, self.mode, round_count=self.round_count)
        self.model = MatchModel(self.game, self.mode, self.round_count, "ann", START_MS)
        self.driver.deliver_boards()

    @rule(user=USERS, action=st.sampled_from(["join", "join", "quit"]))
    def join_or_quit(self, user, action):
        with suppress(ActionRejectedError, StaleActionError):
            self.driver.submit_action(user, action)
        getattr(self.model, f"{action}_match")(user)

    @precondition(lambda self: self.model.phase == "lobby")
    @rule(countdown_ms=st.sampled_from([0, 3000, 3000]))
    def start_countdown(self, countdown_ms):
        self.driver.submit_action(self.driver.get_user(self.driver.match.host_seat), "start")
        self.model.start_countdown()
        self.advance_time(countdown_ms)

    @rule(user=USERS, count=st.sampled_from([1, 2, 10, 10]))
    def play_moves(self, user, count):
        for _ in range(count):
            with suppress(ActionRejectedError, StaleActionError):
                self.driver.play_moves(user, 1)
            self.model.play_move(user)

    @rule(duration_ms=st.sampled_from([1, 2999, 3000, 45_000, 60_000, 840_000, 1_800_000]))
    def advance_time(self, duration_ms):
        self.driver.advance_time(duration_ms)
        self.model.advance_time(duration_ms)

    @precondition(lambda self: self.model.is_in_break)
    @rule(countdown_ms=st.sampled_from([0, 3000, 3000]))
    def start_next_round(self, countdown_ms):
        self.driver.start_next_round()
        self.model.start_next_round()
        self.advance_time(countdown_ms)

    @precondition(lambda self: self.model.phase == "over" and not self.model.is_in_break)
    @rule(user=USERS)
    def start_rematch(self, user):
        self.driver.start_rematch(user)
        self.driver.deliver_boards()
        self.model = MatchModel(self.game, self.mode, self.round_count, user, self.model.now_ms)

    @invariant()
    def check_phase(self):
        """A match that waited for someone who had not joined would still be in play here."""
        view = self.driver.get_view()
        assert (view.phase, view.has_next_round) == (self.model.phase, self.model.is_in_break)

    @invariant()
    def check_roster(self):
        members = [self.driver.get_user(seat) for seat in self.driver.match.get_member_seats()]
        assert sorted(members) == sorted(self.model.members)
        assert not members or self.driver.match.phase == "over" or self.get_host() in members

    @invariant()
    def check_ranks(self):
        if self.mode != "coop" or self.model.finishers:
            assert self.driver.get_ranks() == self.model.get_ranks()

    @invariant()
    def check_series(self):
        view, get_user = self.driver.get_view(), self.driver.get_user
        if self.round_count > 1 and view.phase == "over":
            assert {
                get_user(row.seat): row.points for row in view.series.standings
            } == self.model.get_totals()
        champions = view.series.champions if view.series else []
        assert {get_user(row.seat) for row in champions} == self.model.get_champions()

    def get_host(self):
        return self.driver.get_user(self.driver.match.host_seat)


@pytest.mark.parametrize(
    ("game", "mode", "round_count"),
    [
        ("pillars", "solo", 1),
        ("link", "solo", 1),
        ("link", "coop", 1),
        ("pillars", "race", 1),
        ("link", "race", 1),
        ("link", "race", 2),
        ("pillars", "race", 3),
    ],
)
def test_match_agrees_with_the_model(game, mode, round_count):
    machine = type(
        "Machine", (MatchMachine,), {"game": game, "mode": mode, "round_count": round_count}
    )
    machine.TestCase.settings = settings(max_examples=60, stateful_step_count=50)
    machine.TestCase().runTest()
