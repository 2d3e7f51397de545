"""The player's language. Each one is a single gettext file in `locales/`."""

import gettext
import locale
import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tock_client.profile.catalogues import load_catalogue
from tock_protocol.errors import N_, TockError

SOURCE_LANGUAGE = "en"
LOCALES = Path(__file__).parents[1] / "locales"

_catalogue = gettext.NullTranslations()


def languages() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def language_name(language: str) -> str:
    """In that language itself."""
    name = catalogue_of(language).gettext(N_("The name of this language"))
    return "English" if language == SOURCE_LANGUAGE else name


def system_language() -> str:
    if sys.platform == "win32":
        import ctypes

        default = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        default = ""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, settings), default).split(":")
    spoken = [name[:2].lower() for name in wanted]
    return next((name for name in spoken if name in languages()), SOURCE_LANGUAGE)


@cache
def catalogue_of(language: str) -> gettext.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    return load_catalogue(LOCALES / f"{language}.po")


def use_language(language: str | None) -> None:
    """None, or a language that this version lacks, follows the system."""
    global _catalogue
    _catalogue = catalogue_of(language if language in languages() else system_language())


def translate(template: str) -> str:
    return _catalogue.gettext(template) if template else ""


def _(template: str, /, **values: object) -> str:
    return translate(template).format_map(values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def in_context(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def explain(error: TockError) -> str:
    return error.worded(translate)
