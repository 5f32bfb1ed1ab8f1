"""Plays a match on the engine alone, as the services would."""

from itertools import pairwise
from random import Random

from engine.game import BotLevel, MatchMode
from engine.games.maze.grid import DIRECTION_NAMES, find_shortest_path, get_offsets
from engine.games.pillars.generator import generate_row
from engine.games.pillars.rules import find_best_pair
from engine.match.actions import Join, Pause, Play, Quit, Resume, Start, Stop, Watch
from engine.match.config import MatchConfig
from engine.match.events import SYSTEM_SEAT, MatchEvent, parse_payload, serialize_payload
from engine.match.opening import create_opening_events, create_roster_events
from engine.match.ranking import calculate_results, calculate_standings
from engine.match.reducer import apply_event
from engine.match.resolver import resolve_action, resolve_delivery
from engine.match.series import get_next_round, get_rematch_config
from engine.match.state import Match
from engine.match.timers import get_due_event
from engine.match.views import build_match_view
from engine.registry import GAMES

START_MS = 1_000_000
SMALL_VARIANTS = {"pillars": "normal", "link": "mini/none", "maze": "3x1/stairs/lantern"}

_ACTIONS = {
    "join": Join(),
    "start": Start(),
    "pause": Pause(),
    "resume": Resume(),
    "quit": Quit(),
    "end": Stop(),
    "stop": Stop(is_moderator=True),
    "watch": Watch(),
}


def format_pairs_action(board, cells):
    return f"pairs - {' '.join(str(board.grid.get_coordinate(cell)) for cell in cells)}"


def list_pillars_actions(board):
    """Return the actions for every row, or for the first 30 of a sprint."""
    actions = []
    for row_index in range(board.row_count or 30):
        heights = generate_row(board, row_index) if row_index else board.heights
        verbs = [f"pick {index + 1}" for index in find_best_pair(heights)] + ["submit"] * (
            not board.is_sprint
        )
        actions += [f"{verb}@{row_index}" for verb in verbs]
    return actions


def list_link_actions(board):
    return [format_pairs_action(board, pair) for pair in board.solution]


def list_maze_actions(board):
    names = {
        offset: DIRECTION_NAMES[direction] for direction, offset in get_offsets(board.size).items()
    }
    steps = enumerate(pairwise(find_shortest_path(board)))
    return [f"step {names[end - start]} {index}" for index, (start, end) in steps]


SOLVERS = {"pillars": list_pillars_actions, "link": list_link_actions, "maze": list_maze_actions}
"""For each game, a function that returns the actions that solve a board."""


class MatchDriver:
    """Users are addressed by name. Each event goes through its stored text."""

    def __init__(
        self,
        game="link",
        mode="race",
        host="ann",
        variant=None,
        seed=1,
        bot_level="normal",
        **options,
    ):
        self.now_ms, self.seed = START_MS, seed
        config = MatchConfig(
            game_name=game,
            variant=variant or SMALL_VARIANTS[game],
            mode=MatchMode(mode),
            bot_level=BotLevel(bot_level),
            **options,
        )
        self._open_match(config, host)

    @classmethod
    def start_race(cls, *users, **options):
        """Return a race in which play has just begun and every board has arrived."""
        driver = cls(host=users[0], **options)
        for user in users[1:]:
            driver.submit_action(user, "join")
        driver.submit_action(users[0], "start")
        driver.advance_time(3000)
        driver.deliver_boards()
        return driver

    @classmethod
    def open_tournament(cls, *game_names, round_count=3, starts_at=None):
        """Return a lobby whose host is "host"."""
        driver = cls()
        games = [GAMES[name] for name in game_names]
        driver._open_match(MatchConfig.for_tournament(games, round_count, starts_at), "host")
        return driver

    def parse_action(self, text):
        return _ACTIONS.get(text) or Play(self.match.game.parse_action(text.removeprefix("play ")))

    def submit_action(self, user, action_text):
        action = self.parse_action(action_text)
        events = resolve_action(self.match, self.seats.get(user), action, self.now_ms, Random(0))
        if events[0].seat != SYSTEM_SEAT:
            self.seats[user] = events[0].seat
        self.apply_events(events)

    def play_moves(self, user, count=1000):
        """Play the next `count` moves of the solution, or all that are left."""
        key = None if self.match.config.has_shared_state else user
        solution = SOLVERS[self.match.game.name](self.match.board)
        for action_text in solution[self._move_counts.get(key, 0) :][:count]:
            self.submit_action(user, f"play {action_text}")
            self._move_counts[key] = self._move_counts.get(key, 0) + 1

    def deliver_boards(self):
        for seat in list(self.seats.values()):
            self.apply_events(resolve_delivery(self.match, self.match, seat, self.now_ms))

    def advance_time(self, duration_ms):
        self.now_ms += duration_ms
        self.apply_events([])

    def apply_system_event(self, payload):
        self.apply_events([MatchEvent(SYSTEM_SEAT, payload, self.now_ms)])

    def apply_events(self, events):
        for event in events:
            self._apply_event(event)
        while event := get_due_event(self.match, self.now_ms, Random(len(self.events))):
            self._apply_event(event)

    def start_next_round(self):
        config, roster = get_next_round(self.match)
        users_by_seat = {seat: user for user, seat in self.seats.items()}
        self._reset_match(config)
        self.seats = {
            users_by_seat[entry.previous_seat]: seat
            for seat, entry in enumerate(roster)
            if entry.previous_seat in users_by_seat
        }
        self.apply_events(create_roster_events(roster, self.now_ms))

    def start_rematch(self, host):
        self._open_match(get_rematch_config(self.match), host)

    def get_user(self, seat):
        return next((user for user in self.seats if self.seats[user] == seat), f"bot{seat}")

    def get_ranks(self):
        return {self.get_user(row.seat): row.rank for row in calculate_standings(self.match)}

    def get_results(self):
        """Return each user's result, with its scores by ladder key."""
        return {
            self.get_user(result.seat): result._replace(
                scores={ladder.key: value for ladder, value in result.scores.items()}
            )
            for result in calculate_results(self.match)
        }

    def get_view(self, user=None, **options):
        return build_match_view(
            self.match, self.seats.get(user), self.now_ms, self.now_ms, **options
        )

    def _open_match(self, config, host):
        self._reset_match(config)
        self.seats = {host: 0}
        self.apply_events(create_opening_events(config, self.now_ms))

    def _reset_match(self, config):
        game = GAMES[config.game_name]
        self.match = Match(game, config, self.seed, game.generate_board(config.variant, self.seed))
        self.events, self._move_counts = [], {}

    def _apply_event(self, event):
        assert parse_payload(self.match.game, serialize_payload(event.payload)) == event.payload
        self.match = apply_event(self.match, event)
        self.events.append(event)
