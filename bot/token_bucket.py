"""Per-user budgets: for actions, stored bytes and rendering time."""

from cachetools import LRUCache

from bot.models import Clock
from engine.time_units import SECOND_MS


class TokenBuckets:
    """A token bucket for each user. A cost that is known only afterwards may overdraw it."""

    def __init__(self, tokens_per_second: float, capacity: float, clock: Clock) -> None:
        self._tokens_per_ms = tokens_per_second / SECOND_MS
        self._capacity = max(1, capacity)
        self._clock = clock
        self._buckets: LRUCache[int, tuple[float, int]] = LRUCache(50_000)

    def has_tokens(self, user_id: int) -> bool:
        """Return whether the bucket of `user_id` holds at least one token."""
        return self._get_balance(user_id, self._clock()) >= 1

    def consume_tokens(self, user_id: int, amount: float) -> None:
        """Subtract `amount`, even if the balance becomes negative."""
        now_ms = self._clock()
        self._buckets[user_id] = (self._get_balance(user_id, now_ms) - amount, now_ms)

    def try_consume_token(self, user_id: int) -> bool:
        """Subtract one token and return True, or return False if there is none."""
        now_ms = self._clock()
        balance = self._get_balance(user_id, now_ms)
        self._buckets[user_id] = (balance - (balance >= 1), now_ms)
        return balance >= 1

    def _get_balance(self, user_id: int, now_ms: int) -> float:
        balance, updated_at = self._buckets.get(user_id, (self._capacity, now_ms))
        return min(self._capacity, balance + (now_ms - updated_at) * self._tokens_per_ms)
