"""The rule sets that a player has saved. Each is an ordinary house-rules file."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tock_client.profile.files import subfolder, write_whole
from tock_protocol.errors import RulesError, TockError
from tock_protocol.programs.flags import SAVED_RULES, load_rules, saved_rules
from tock_protocol.rules.files import file_name_for, write_house_rules
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.words import plain
from tock_protocol.text import is_name


class SavedRules:
    def __init__(self, home: Path) -> None:
        self._folder = home / SAVED_RULES

    def names(self) -> dict[Path, str]:
        """A file that cannot be read is among them, so that choosing it tells what is wrong."""
        read = saved_rules(self._folder)
        return {
            path: (read[path].name if path in read else None) or path.stem
            for path in sorted(self._folder.glob("*.toml"))
        }

    def load(self, path: Path) -> RuleSet:
        rules = load_rules(str(path))
        return rules if rules.name or not is_name(path.stem) else replace(rules, name=path.stem)

    def would_replace(self, rules: RuleSet) -> bool:
        """Whether other rules are saved under that name."""
        with suppress(RulesError):
            return self.load(self._path_for(rules)) != rules
        return self._path_for(rules).exists()

    def save(self, rules: RuleSet) -> None:
        try:
            subfolder(self._folder)
        except OSError as error:
            failure = TockError("It cannot be saved: {cause}", cause=error.strerror)
            raise failure.at(str(self._folder)) from None
        write_whole(self._path_for(rules), write_house_rules(rules).encode())

    def _path_for(self, rules: RuleSet) -> Path:
        name = rules.name or ""
        alike = (path for path, other in self.names().items() if plain(other) == plain(name))
        return next(alike, self._folder / file_name_for(name))
