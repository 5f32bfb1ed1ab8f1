import ast
import re
from string import Formatter

import pytest
from babel import Locale

from bot.games.link.tile_sets import TILE_SETS
from bot.locales import DEFAULT_LANGUAGE, LANGUAGES, get_translator

every_language = pytest.mark.parametrize("language", LANGUAGES)


def list_forms(message):
    return [message] if isinstance(message, str) else list(message.values())


def find_placeholders(form):
    return {field for _, field, _, _ in Formatter().parse(form) if field}


@every_language
def test_every_language_has_every_key_with_the_same_placeholders(language):
    english, templates = (
        get_translator(DEFAULT_LANGUAGE).templates,
        get_translator(language).templates,
    )
    assert templates.keys() == english.keys()
    plural_forms = Locale.parse(language, sep="-").plural_form.tags | {"other"}
    for key, message in templates.items():
        assert all(
            find_placeholders(form) == find_placeholders(list_forms(english[key])[0])
            for form in list_forms(message)
        ), key
        if not isinstance(english[key], str) and len(plural_forms) > 1:
            assert set(message) == plural_forms, key


def list_key_patterns(node):
    """Return a regular expression for each string that the expression `node` can give."""
    match node:
        case ast.Constant(str() as text):
            return [re.escape(text)]
        case ast.JoinedStr(parts):
            return [
                "".join(
                    re.escape(part.value) if isinstance(part, ast.Constant) else ".+"
                    for part in parts
                )
            ]
        case ast.IfExp():
            return list_key_patterns(node.body) + list_key_patterns(node.orelse)
    return []


def iter_source_nodes(repository):
    for file in [*(repository / "bot").rglob("*.py"), *(repository / "engine").rglob("*.py")]:
        yield from ast.walk(ast.parse(file.read_text()))


def test_every_key_in_the_source_has_a_message_and_fills_its_placeholders(repository):
    templates, checked_count = get_translator(DEFAULT_LANGUAGE).templates, 0
    prefixes = {"translate": "", "ActionRejectedError": r"refusal\."}
    for node in iter_source_nodes(repository):
        name = (
            isinstance(node, ast.Call)
            and bool(node.args)
            and ast.unparse(node.func).rpartition(".")[2]
        )
        for pattern in list_key_patterns(node.args[0]) if name in prefixes else ():
            keys = [key for key in templates if re.fullmatch(prefixes[name] + pattern, key)]
            assert keys, ast.unparse(node)
            given_names = {keyword.arg for keyword in node.keywords}
            if len(keys) == 1 and None not in given_names:
                assert find_placeholders(list_forms(templates[keys[0]])[0]) <= given_names, (
                    ast.unparse(node)
                )
                checked_count += 1
    assert checked_count > 200


def test_every_string_that_looks_like_a_key_is_one(repository):
    keys = get_translator(DEFAULT_LANGUAGE).templates.keys()
    sections = {key.partition(".")[0] for key in keys if "." in key}
    for node in iter_source_nodes(repository):
        text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
        if re.fullmatch(r"[a-z]+(\.[a-z_]+)+", text) and text.partition(".")[0] in sections:
            assert text in keys or f"refusal.{text}" in keys, text


@every_language
def test_commands_and_options_in_templates_are_spelled_as_the_picker_shows_them(language):
    templates = get_translator(language).templates
    names = [name for key, name in templates.items() if key.startswith(("name.", "choice."))]
    known_words = set(" ".join(names).lower().split())
    for key, message in templates.items():
        for span in re.findall(r"`([^`]+)`", " ".join(list_forms(message))):
            words = re.findall(r"[^\W\d][\w-]*", re.sub(r"{\w+}|[A-Z]\d|\d\w+", "", span))
            assert {word.lower() for word in words} <= known_words, key


def test_translator_chooses_the_russian_plural_form():
    assert [get_translator("ru")("maze.steps", n=n) for n in (1, 2, 5, 11, 21)] == [
        "1 шаг",
        "2 шага",
        "5 шагов",
        "11 шагов",
        "21 шаг",
    ]


@every_language
@pytest.mark.parametrize("tiles", TILE_SETS)
def test_each_tile_has_one_short_word_of_its_own(language, tiles):
    words = {get_translator(language)(f"tile.{name}") for name in ("empty", *TILE_SETS[tiles])}
    assert len(words) == 26
    assert all(re.fullmatch(r"\w{1,7}", word) for word in words)
