"""Session ids and activation sequence numbers."""

from random import Random

from bot.models import Clock


class IdGenerator:
    """Generates numbers that grow with time, and that another process is most unlikely to pick."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rng = Random()
        self._last_id = 0

    def generate_id(self) -> int:
        """Return a number greater than any that this generator has returned."""
        self._last_id = max(self._last_id + 1, self._clock() << 20 | self._rng.getrandbits(19))
        return self._last_id
