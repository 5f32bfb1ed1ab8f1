"""The two ways in which a player's action can have no effect."""


class ActionRejectedError(Exception):
    """An action that is not allowed.

    `reason` names a message under `refusal.` in the locale files, and `details` fill it in.
    """

    def __init__(self, reason: str, **details: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class StaleActionError(Exception):
    """An action that was already carried out, or was made for a state that has passed."""
