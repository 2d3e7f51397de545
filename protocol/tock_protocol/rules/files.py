"""House-rules files: a rule set as TOML."""

import io
import json
import re
import zlib

from msgspec.structs import asdict

from tock_protocol.errors import N_, RulesError
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.words import plain

MAX_FILE_BYTES = 64 * 1024
# TOML's parser takes the square of a dotted key's length, and no key of ours has two dots.
_MAX_DOTS = 100

_BARE_KEY = re.compile(r"^([ \t]*)(\w[\w -]{0,40}?)(?=[ \t]*=)", re.MULTILINE)
_WINDOWS_DEVICE = re.compile("con|prn|aux|nul|(com|lpt)[0-9]")


def read_house_rules(content: bytes) -> RuleSet:
    return read_rule_set(table_of(content))


def table_of(content: bytes) -> dict[str, object]:
    import tomllib  # slow to import, and most games need no file

    if len(content) > MAX_FILE_BYTES:
        raise RulesError(
            "A house-rules file holds at most {limit} KiB.", limit=MAX_FILE_BYTES >> 10
        )
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()  # with any line ends
    except UnicodeDecodeError:
        raise RulesError("This file is not in UTF-8. Save it as UTF-8 and try again.") from None
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MAX_DOTS and not line.lstrip().startswith("#"):
            raise RulesError("This line has too many dots to be a rule.").at_line(number)
    try:
        return tomllib.loads(_BARE_KEY.sub(_quoted_if_needed, text))
    except (ValueError, RecursionError) as error:
        raise RulesError(_advice(str(error), lines), cause=error) from None


def _quoted_if_needed(key: re.Match[str]) -> str:
    """TOML wants quotes round a key with an accent or a space, such as `entrée`."""
    return key[0] if key[2].isascii() and " " not in key[2] else f'{key[1]}"{key[2]}"'


def _advice(cause: str, lines: list[str]) -> str:
    place = re.search(r"at line ([0-9]+)", cause)
    line = lines[int(place[1]) - 1] if place else "\n".join(lines).rstrip().rpartition("\n")[2]
    code = re.sub(r'"[^"]*"|#.*', "", line)
    if re.search("[“”„«»‘’]", code):
        return N_(
            'This file is not valid TOML: {cause}. Replace the curly quotes with straight ones: ".'
        )
    if re.search("[\u00a0\u202f]", code):
        return N_(
            "This file is not valid TOML: {cause}. That line has a no-break space: "
            "type its spaces again."
        )
    if code.strip() and not re.search(r"[=\[\],]", code):
        return N_(
            "This file is not valid TOML: {cause}. Write a key, '=' and a value, or begin a "
            "remark with '#'."
        )
    if cause.startswith(("Invalid value", "Expected newline", "Unclosed array")):
        return N_(
            "This file is not valid TOML: {cause}. Put words in quotes, and a list in brackets: "
            'A = ["start", "1"].'
        )
    return N_("This file is not valid TOML: {cause}")


def write_house_rules(asked: RuleSet) -> str:
    """A file that reads back as the same rule set."""
    keys = {"name": None} | asdict(asked)
    cards = keys.pop("cards")
    lines = [_line(key, value) for key, value in keys.items() if value not in (None, ())]
    if cards:
        lines += ["", "[cards]", *(_line(rank, effects) for rank, effects in cards.items())]
    return "\n".join([*lines, ""])


def _line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def file_name_for(name: str) -> str:
    """Where a rule set is saved. Names that differ only in case, accents or dashes share a file."""
    spelling = plain(name)
    stem = "-".join(re.findall(r"\w+", spelling))[:40]
    if stem.replace("-", " ") != spelling or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"{stem}-{zlib.crc32(spelling.encode()):08x}".lstrip("-")
    return f"{stem}.toml"
