"""The player's language. Each one is a single gettext file in `locales/`.

It belongs to a task and to the tasks that it starts, so one process can speak to many players.
"""

import gettext
import locale
import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from tock_client.profile.settings import Settings
from tock_protocol.errors import N_, TockError

if sys.platform == "win32":
    import ctypes

SOURCE_LANGUAGE = "en"
LOCALES = Path(__file__).parents[1] / "locales"

# In French, "de Éric" is written "d'Éric". Only a name begins with a capital.
_MAY_ELIDE = re.compile(r"\b(d|qu)e (?=\{(\w+)\})")
_VOWEL = re.compile("[AEIOUÀÂÆÉÈÊËÎÏÔŒÙÛ]|Y[^aeiouéè]")

_reader = ContextVar[Settings]("the settings of whoever reads")


def languages() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in LOCALES.glob("*.mo"))]


def language_name(language: str) -> str:
    """In that language itself."""
    name = catalogue_of(language).gettext(N_("The name of this language"))
    return "English" if language == SOURCE_LANGUAGE else name


def best_language(wanted: Iterable[str]) -> str:
    """The first that we have of a system's or a browser's: `pt_BR.UTF-8`, `fr-CA`, `de`."""
    known = {language.lower(): language for language in languages()}
    exact = [name.partition(".")[0].replace("-", "_").lower() for name in wanted]
    near = (each for name in exact for each in (name, name.partition("_")[0]))
    return next((known[name] for name in near if name in known), SOURCE_LANGUAGE)


def system_language() -> str:
    default = ""
    if sys.platform == "win32":
        default = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return best_language(next(filter(None, settings), default).split(":"))


@cache
def catalogue_of(language: str | None) -> gettext.NullTranslations:
    """None, or a language that this version lacks, follows the system."""
    if language not in languages():
        return catalogue_of(system_language())
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def speak_for(settings: Settings) -> None:
    """From here on, this task uses the language of these settings, and follows their changes."""
    _reader.set(settings)


def _catalogue() -> gettext.NullTranslations:
    settings = _reader.get(None)
    return catalogue_of(settings.language if settings else SOURCE_LANGUAGE)


def translate(template: str) -> str:
    return _catalogue().gettext(template) if template else ""


def translate_plural(one: str, many: str, count: int) -> str:
    return _catalogue().ngettext(one, many, count)


def elided(template: str, values: Mapping[str, object]) -> str:
    """A translated template, fitted to the names that it is about to be filled with."""
    if _catalogue().info().get("language") != "fr":
        return template
    return _MAY_ELIDE.sub(
        lambda word: f"{word[1]}'" if _VOWEL.match(str(values[word[2]])) else word[0], template
    )


def _(template: str, /, **values: object) -> str:
    return elided(translate(template), values).format_map(values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    values["count"] = count
    return elided(translate_plural(one, many, count), values).format_map(values)


def in_context(context: str, text: str) -> str:
    return _catalogue().pgettext(context, text)


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def yes_or_no(flag: bool) -> str:
    return _("yes") if flag else _("no")


def explain(error: TockError) -> str:
    return error.worded(translate)
