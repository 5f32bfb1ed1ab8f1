"""A screen as Discord's components and files."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from bot.ui.components import (
    Button,
    ButtonRow,
    ChannelSelect,
    FileAttachment,
    ImageAttachment,
    Modal,
    Screen,
    Select,
    StringSelect,
    UserSelect,
)
from bot.ui.custom_id_parser import NONCE_SEPARATOR

Component = dict[str, Any]
SlowRenderer = Callable[[ImageAttachment], Awaitable[bytes]]

_ACTION_ROW, _BUTTON, _STRING_SELECT, _TEXT_INPUT, _USER_SELECT, _CHANNEL_SELECT = 1, 2, 3, 4, 5, 8
_TEXT_DISPLAY, _MEDIA_GALLERY, _FILE, _CONTAINER, _LABEL = 10, 12, 13, 17, 18
_SINGLE_LINE, _PARAGRAPH = 1, 2
_TEXT_CHANNEL_TYPES = [0, 2, 5, 13]
_FORUM_CHANNEL_TYPES = [15, 16]
_EPHEMERAL_FLAG, _COMPONENTS_V2_FLAG = 1 << 6, 1 << 15


class UploadedFile(NamedTuple):
    """A file that is sent with a message."""

    name: str
    content: bytes
    description: str | None = None


class MessagePayload(NamedTuple):
    """A message that is ready to send.

    Presses are routed by their custom ids, so discord.py has no view to keep, and building its
    tree of items would cost more than the move itself.
    """

    components: list[Component]
    files: Sequence[UploadedFile] = ()
    plain_text: str = ""
    """Sent in place of `components`, as a last resort when Discord has rejected those."""
    mentioned_user_ids: Sequence[int] = ()

    def to_json(self, *, is_private: bool = False) -> dict[str, Any]:
        """Return the request body. It always lists `attachments`, which replaces older files."""
        flags = _EPHEMERAL_FLAG if is_private else 0
        if self.plain_text:
            return {"content": self.plain_text, "flags": flags, "allowed_mentions": {"parse": []}}
        mentions = (
            {"users": list(map(str, self.mentioned_user_ids))} if self.mentioned_user_ids else {}
        )
        return {
            "components": self.components,
            "flags": flags | _COMPONENTS_V2_FLAG,
            "allowed_mentions": {"parse": [], **mentions},
            "attachments": [
                {"id": index, "filename": file.name}
                | ({"description": file.description} if file.description else {})
                for index, file in enumerate(self.files)
            ],
        }


async def build_message(screen: Screen, render_slow: SlowRenderer) -> MessagePayload:
    """Return the payload of `screen`, with its images rendered."""
    components: list[Component] = []
    files: list[UploadedFile] = []
    for block in filter(None, screen.blocks):
        if isinstance(block, ImageAttachment):
            name = f"picture-{len(files)}.{'gif' if block.is_animated else 'png'}"
            content = await render_slow(block) if block.is_slow else block.render()
            files.append(UploadedFile(name, content, block.alt_text))
            item = {"media": {"url": f"attachment://{name}"}, "description": block.alt_text}
            components.append({"type": _MEDIA_GALLERY, "items": [item]})
        elif isinstance(block, FileAttachment):
            files.append(UploadedFile(block.name, block.content))
            components.append({"type": _FILE, "file": {"url": f"attachment://{block.name}"}})
        elif isinstance(block, str) and not screen.has_container and _ends_with_text(components):
            components[-1]["content"] += f"\n{block}"
        else:
            components.append(_build_component(block))
    if screen.has_container:
        accent_color = int.from_bytes(bytes(screen.accent_color))
        components = [{"type": _CONTAINER, "accent_color": accent_color, "components": components}]
    return MessagePayload(components, files, mentioned_user_ids=screen.mentioned_user_ids)


def build_modal(modal: Modal, nonce: int) -> dict[str, Any]:
    """Return a modal's JSON. Phones cache a modal by its custom id, so `nonce` makes it unique."""
    text_input = {
        "type": _TEXT_INPUT,
        "custom_id": "text",
        "style": _PARAGRAPH if modal.is_multiline else _SINGLE_LINE,
        "placeholder": modal.placeholder,
        "max_length": modal.max_length,
    }
    return {
        "title": modal.title,
        "custom_id": f"{modal.custom_id.serialize()}{NONCE_SEPARATOR}{nonce}",
        "components": [
            _build_component(modal.text),
            {"type": _LABEL, "label": modal.label, "component": text_input},
        ],
    }


def _ends_with_text(components: list[Component]) -> bool:
    return bool(components) and components[-1]["type"] == _TEXT_DISPLAY


def _build_component(block: str | ButtonRow | Select) -> Component:
    if isinstance(block, str):
        return {"type": _TEXT_DISPLAY, "content": block}
    if isinstance(block, list):
        return {"type": _ACTION_ROW, "components": [_build_button(button) for button in block]}
    select = {"custom_id": block.custom_id.serialize(), "placeholder": block.placeholder}
    return {"type": _ACTION_ROW, "components": [select | _build_select_fields(block)]}


def _build_select_fields(select: Select) -> Component:
    match select:
        case StringSelect():
            options = [
                {"label": label, "value": value, "default": value == select.selected_value}
                for value, label in select.labels_by_value.items()
            ]
            return {"type": _STRING_SELECT, "options": options}
        case ChannelSelect():
            return {
                "type": _CHANNEL_SELECT,
                "channel_types": _TEXT_CHANNEL_TYPES
                + (_FORUM_CHANNEL_TYPES if select.max_count > 1 else []),
                "min_values": 0,
                "max_values": select.max_count,
                "default_values": [
                    {"id": str(channel_id), "type": "channel"} for channel_id in select.selected_ids
                ],
            }
        case UserSelect():
            return {"type": _USER_SELECT}


def _build_button(button: Button) -> Component:
    component: Component = {
        "type": _BUTTON,
        "style": int(button.style),
        "custom_id": button.custom_id.serialize(),
    }
    if button.label:
        component["label"] = button.label
    if button.is_disabled:
        component["disabled"] = True
    if button.emoji:
        component["emoji"] = {"name": button.emoji}
    return component
