"""What a screen is made of."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.rendering.colors import AMBER, Color
from bot.ui.custom_ids import CustomId

MAX_SELECT_OPTIONS = 25


class ButtonStyle(IntEnum):
    """The values are Discord's."""

    PRIMARY = 1
    SECONDARY = 2
    SUCCESS = 3
    DANGER = 4


class Button(NamedTuple):
    """A button. It needs a label, an emoji or both."""

    label: str
    custom_id: CustomId
    style: ButtonStyle = ButtonStyle.SECONDARY
    is_disabled: bool = False
    emoji: str | None = None


class ImageAttachment(NamedTuple):
    """An image that is rendered when its message is built."""

    render: Callable[[], bytes]
    alt_text: str
    is_slow: bool = False
    """Whether it must be rendered off the event loop."""
    is_animated: bool = False


class StringSelect(NamedTuple):
    """A select of fixed options."""

    custom_id: CustomId
    placeholder: str
    labels_by_value: Mapping[str, str]
    selected_value: str | None = None


class ChannelSelect(NamedTuple):
    """A select of a server's channels, which may be left empty."""

    custom_id: CustomId
    placeholder: str
    selected_ids: Sequence[int]
    max_count: int


class UserSelect(NamedTuple):
    """A select of one member."""

    custom_id: CustomId
    placeholder: str


class FileAttachment(NamedTuple):
    """A file to download."""

    name: str
    content: bytes


ButtonRow = list[Button]
Select = StringSelect | ChannelSelect | UserSelect
Block = str | ButtonRow | ImageAttachment | Select | FileAttachment


class Screen(NamedTuple):
    """The content of one message. Empty blocks are left out."""

    blocks: Sequence[Block]
    accent_color: Color = AMBER
    has_container: bool = True
    """Without it a phone has more width, and adjacent texts count as one of the 40 components."""
    mentioned_user_ids: Sequence[int] = ()
    """Whom the message may notify."""


class Modal(NamedTuple):
    """A modal with some text and one input."""

    custom_id: CustomId
    title: str
    text: str
    label: str
    placeholder: str
    max_length: int
    is_multiline: bool = True
