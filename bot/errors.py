"""The errors that cross layers."""


class ConfigurationError(Exception):
    """Something that the host must put right, said in one plain message."""


class DatabaseError(Exception):
    """A read or a write did not happen."""


class WriteConflictError(DatabaseError):
    """Another transaction got in the way, so this one can be evaluated and tried again."""


class DatabaseUnavailableError(DatabaseError):
    """The database is locked, full or unreachable, so any other write would have failed too."""


class CorruptSessionError(Exception):
    """A stored session that cannot be replayed."""


class RequestError(Exception):
    """A request to Discord failed."""


class RequestRejectedError(RequestError):
    """Discord refused a request, and would refuse it again. `code` is its JSON error code."""

    def __init__(self, description: str, code: int) -> None:
        super().__init__(description)
        self.code = code


class TransientRequestError(RequestError):
    """A connection error, a timeout, a 5xx or a 429. Except after a 429, it may have applied."""

    def __init__(self, cause: Exception, retry_after_ms: int | None = None) -> None:
        super().__init__(f"{type(cause).__name__}: {cause}")
        self.retry_after_ms = retry_after_ms

    @property
    def may_have_applied(self) -> bool:
        """Whether Discord may have carried out the request."""
        return self.retry_after_ms is None
