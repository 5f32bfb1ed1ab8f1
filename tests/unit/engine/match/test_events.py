from typing import get_args

import pytest

from engine.games.pillars.moves import Pick
from engine.match import events
from engine.registry import GAMES

STORED_PAYLOADS = {
    "play pick 3": events.MovePlayed(Pick(2)),
    "carry 7": events.SeatReserved(7),
    "bot 5": events.BotAdded(5),
    "join": events.SeatJoined(),
    "quit": events.SeatQuit(),
    "timeout": events.SeatTimedOut(),
    "watch": events.SpectatorAdded(),
    "exempt": events.SeatExempted(),
    "call 6": events.PlayersCalled(6),
    "called": events.CallSettled(),
    "pause": events.SeriesPaused(),
    "resume 5": events.SeriesResumed(5),
    "stop": events.SeriesStopped(),
    "start": events.CountdownStarted(),
    "go": events.PlayStarted(),
    "seen": events.BoardDelivered(),
    "downtime 9": events.DowntimeRecorded(9),
    "end time_up": events.MatchEnded(events.EndReason.TIME_UP),
    "next 77": events.SuccessorCreated(77),
}


@pytest.mark.parametrize(("text", "payload"), STORED_PAYLOADS.items())
def test_payload_keeps_its_stored_text(text, payload):
    assert events.parse_payload(GAMES["pillars"], text) == payload
    assert events.serialize_payload(payload) == text


def test_every_kind_of_payload_is_pinned():
    assert set(map(type, STORED_PAYLOADS.values())) == set(get_args(events.EventPayload))


@pytest.mark.parametrize("text", ["jion", "join 1", "play jump", "end soon", "carry x"])
def test_parse_payload_rejects_unknown_text(text):
    with pytest.raises(ValueError, match=text.split()[-1]):
        events.parse_payload(GAMES["pillars"], text)
