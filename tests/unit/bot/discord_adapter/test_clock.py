import pytest

from bot.discord_adapter.clock import DiscordClock


@pytest.fixture
def set_monotonic(monkeypatch):
    return lambda seconds: monkeypatch.setattr("time.monotonic", lambda: seconds)


@pytest.fixture
def clock(set_monotonic):
    set_monotonic(100)
    clock = DiscordClock()
    clock.set_time(50_000)
    return clock


def test_apply_lower_bound_moves_only_a_clock_that_is_behind(clock):
    clock.apply_lower_bound(40_000)
    assert clock() == 50_000
    clock.apply_lower_bound(50_700)
    assert clock() == 50_700


def test_apply_upper_bound_holds_the_clock_until_real_time_catches_up(clock, set_monotonic):
    clock.apply_upper_bound(48_000)
    readings = []
    for seconds in (100, 101, 103):
        set_monotonic(seconds)
        readings.append(clock())
    assert readings == [50_000, 50_000, 51_000]
