"""The sentences of the source that need translating.

`python -m tests.support.translations de` makes or updates the file of that language.
"""

import ast
import sys
from pathlib import Path

import click
from babel.messages import Catalog, pofile

from tock_client.launch import help as click_help
from tock_client.launch.cli import commands
from tock_client.words.language import LOCALES

ROOT = Path(__file__).parents[2]
PACKAGES = ("protocol/tock_protocol", "server/tock_server", "client/tock_client")

ERRORS = "TockError NotationError RulesError RecordError FrameError StoreError"
# Which argument is the sentence.
MARKERS = dict.fromkeys(
    ["_", "N_", "ConnectionLost", "Gibberish", "Untrusted", *ERRORS.split()], 0
) | {
    "plural": 0,
    "Refusal": 1,
    "in_context": 1,
}


def sentences(catalogue=None):
    catalogue = catalogue or Catalog()
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None)
            words = [getattr(argument, "value", None) for argument in call.args]
            if name in MARKERS and words and isinstance(sentence := words[MARKERS[name]], str):
                catalogue.add(
                    tuple(words[:2]) if name == "plural" else sentence,
                    context=words[0] if name == "in_context" else None,
                )
    for sentence in (*click_help.CLICKS_PLURALS, *help_texts()):
        catalogue.add(sentence)
    return catalogue


def help_texts():
    context = click.Context(commands)
    others = [command for group in commands.groups() for command in group.values()]
    for command in (commands, *others):
        for part in (command, *command.get_params(context)):
            yield from filter(None, (getattr(part, name, None) for name in click_help.TEXTS))


def read(language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        return pofile.read_po(file)


def update(language):
    path = LOCALES / f"{language}.po"
    known = read(language) if path.exists() else Catalog(language)
    catalogue = sentences(Catalog())
    catalogue.mime_headers = known.mime_headers
    for message in list(catalogue)[1:]:
        if old := known.get(message.id, message.context):
            message.string = old.string
    header = f"Language: {language}\nContent-Type: text/plain; charset=utf-8\n"
    header += f"Plural-Forms: {known.plural_forms}\n"
    with path.open("wb") as file:
        file.write(f'msgid ""\nmsgstr {pofile.normalize(header)}\n\n'.encode())
        pofile.write_po(file, catalogue, width=100, omit_header=True)


if __name__ == "__main__":
    update(sys.argv[1])
