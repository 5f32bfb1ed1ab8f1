"""A message as a screen reader gets it."""

import re

_ACTION_ROW, _BUTTON, _STRING_SELECT, _TEXT_DISPLAY, _MEDIA_GALLERY = 1, 2, 3, 10, 12
_MAP_EMOJI = set("⬛🟫⬜🟨🔼🔽🔃🏁👾🔵🧭🤖🏆")
_SELECT_TYPES = (3, 5, 6, 8)


def iter_components(components):
    for component in components:
        yield component
        yield from iter_components(component.get("components", ()))


class ParsedMessage:
    def __init__(self, components):
        self.components = components

    @property
    def text(self):
        return "\n".join(component["content"] for component in self._find_components(_TEXT_DISPLAY))

    @property
    def alt_text(self):
        galleries = self._find_components(_MEDIA_GALLERY)
        return " ".join(item["description"] for gallery in galleries for item in gallery["items"])

    @property
    def buttons(self):
        """By label, or by emoji for one that has none."""
        return {
            button.get("label") or button["emoji"]["name"]: button
            for button in self._find_components(_BUTTON)
        }

    @property
    def selects(self):
        return self._find_components(*_SELECT_TYPES)

    @property
    def board_code(self):
        return re.search(r"`([A-Z]\w{3}-\w{4}-\w+)`", self.text)[1]

    @property
    def markdown_element_count(self):
        """Bold spans, code spans, timestamps, headings and subtexts."""
        text = re.sub(r"\\.", "", self.text)
        return len(re.findall(r"\*\*.+?\*\*|`+[^`]+`+|<t:|^-?#+ ", text, re.MULTILINE))

    def get_custom_id(self, label):
        return self.buttons[label]["custom_id"]

    def find_select(self, custom_id_part):
        (select,) = (select for select in self.selects if custom_id_part in select["custom_id"])
        return select

    def check_limits(self):
        """Assert Discord's documented limits, with text counted in UTF-16 units to be safe."""
        custom_ids = [
            control["custom_id"] for control in self._find_components(_BUTTON, *_SELECT_TYPES)
        ]
        texts = [component["content"] for component in self._find_components(_TEXT_DISPLAY)]
        assert len(list(iter_components(self.components))) <= 40
        assert sum(len(text.encode("utf-16-le")) // 2 for text in texts) <= 4000
        assert all(text.strip() for text in texts)
        assert sum(char in _MAP_EMOJI for text in texts for char in text) <= 180
        assert len(self.alt_text) <= 1024
        assert self.markdown_element_count <= 100
        assert len(set(custom_ids)) == len(custom_ids)
        assert all(1 <= len(custom_id) <= 100 for custom_id in custom_ids)
        assert all(1 <= len(label) <= 80 for label in self.buttons)
        assert all(1 <= len(row["components"]) <= 5 for row in self._find_components(_ACTION_ROW))
        for select in self._find_components(_STRING_SELECT):
            assert 1 <= len(select["options"]) <= 25
            assert all(len(option["label"]) <= 100 for option in select["options"])

    def _find_components(self, *types):
        return [
            component
            for component in iter_components(self.components)
            if component["type"] in types
        ]
