import pytest

from engine.errors import ActionRejectedError


def get_rejection(function, *arguments):
    """Return the reason and details with which `function` rejects `arguments`."""
    with pytest.raises(ActionRejectedError) as caught:
        function(*arguments)
    return caught.value.reason, caught.value.details
