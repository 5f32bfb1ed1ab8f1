"""The message catalog: one TOML file for each language, named by its Discord locale."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from babel import Locale

DEFAULT_LANGUAGE = "en"
LANGUAGES = tuple(
    sorted(
        file.name.removesuffix(".toml")
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
    )
)

Template = str | Mapping[str, str]
"""A format string, or one for each of the language's plural forms."""


class Translator:
    """Formats the messages of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        source = files(__name__).joinpath(f"{language}.toml").read_text("utf-8")
        self.templates = dict(_flatten_table(tomllib.loads(source)))

    def __call__(self, key: str, /, **values: Any) -> str:  # noqa: ANN401
        """Return the message `key` with `values` filled in. `n` chooses among plural forms."""
        template = self.templates[key]
        if not isinstance(template, str):
            template = template.get(self._get_plural_form(values["n"]), template["other"])
        return template.format_map(values)

    @cached_property
    def _get_plural_form(self) -> Callable[[int], str]:
        """Loaded on first use, because a locale's data takes several MB."""
        return Locale.parse(self.language, sep="-").plural_form


@cache
def get_translator(language: str) -> Translator:
    """Return the translator of `language`, or of English if there is none."""
    return Translator(language if language in LANGUAGES else DEFAULT_LANGUAGE)


@cache
def resolve_language(locale: str) -> str | None:
    """Return the supported language for a Discord locale such as `en-GB`, or None."""
    return next((name for name in (locale, locale.split("-")[0]) if name in LANGUAGES), None)


def _flatten_table(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Template]]:
    for key, value in table.items():
        if isinstance(value, str) or "other" in value:
            yield prefix + key, value
        else:
            yield from _flatten_table(value, f"{prefix}{key}.")
