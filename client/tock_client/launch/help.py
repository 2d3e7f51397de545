"""`--help`, and complaints about a command line, in the player's language.

Each command's and flag's help is its own entry in a translation, with no mark in the source.
"""

import gettext
from contextlib import suppress

import click

from tock_client.profile.folder import load_settings
from tock_client.profile.settings import Settings
from tock_client.words.language import speak_for, translate, translate_plural
from tock_protocol.errors import N_, TockError
from tock_protocol.programs.home import tock_home

TEXTS = ("help", "epilog", "metavar", "subcommand_metavar")  # of a command, or of a flag

CLICKS_WORDS = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("default: {default}"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Invalid value: {message}"),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
)
CLICKS_PLURALS = (
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


def speak_before_parsing(arguments: list[str]) -> None:
    """click helps and complains before any command runs, so `--lang` is looked for first."""
    # click asks gettext's global functions, which know only the environment's language.
    vars(gettext).update(
        dgettext=lambda _domain, message: translate(message),
        dngettext=lambda _domain, *forms_and_count: translate_plural(*forms_and_count),
    )
    scout = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    found = scout.make_context("", arguments, resilient_parsing=True, ignore_unknown_options=True)
    language = (found.params.get("lang") or "").lower()
    with suppress(TockError):  # damaged settings are told once a command runs
        language = language or load_settings(tock_home()).language
    speak_for(Settings(language=language))


def translated(command: click.Command) -> click.Command:
    for part in (command, *command.params):
        for name in TEXTS:
            if text := getattr(part, name, None):
                setattr(part, name, translate(text))
    return command
