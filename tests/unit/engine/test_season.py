from datetime import date, timedelta

from engine.season import get_week_start


def test_week_starts_on_the_latest_monday():
    for day in range(20_000, 20_015):
        weekday = (date(1970, 1, 1) + timedelta(days=day)).weekday()
        assert get_week_start(day) == day - weekday
