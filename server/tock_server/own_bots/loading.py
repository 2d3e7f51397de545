"""From a file to its function, as `python FILE.py` would run it but for `__name__`."""

import inspect
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from tock_protocol.programs.bot_file import BotFile
from tock_server.own_bots.faults import BotError, raised
from tock_server.sight import Sight

# Each loaded file's folder, with the modules that it imported from there.
_neighbours: dict[Path, list[str]] = {}


def load(bot: BotFile) -> Callable[[Sight], object]:
    path = Path(bot.path)
    module = _run(path)
    function: object = getattr(module, bot.function, None)
    if not callable(function):
        defined = [
            name
            for name, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__
        ]
        has = f"It has: {', '.join(defined)}." if defined else "It has none."
        raise BotError(f"{path} has no function '{bot.function}'. {has}")
    if inspect.iscoroutinefunction(function):
        raise BotError(f"{bot.name} must be a plain function, not an async one.")
    return function


def _run(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BotError(f"{path} cannot be read: {error.strerror}.") from None
    # Two versions of a bot may meet, each beside its own `helpers.py`.
    for folder in _neighbours.keys() - {path.parent}:
        for name in _neighbours.pop(folder):
            sys.modules.pop(name, None)
    sys.path.insert(0, str(path.parent))
    known = set(sys.modules)
    # Not the file's name, which could be `random`.
    loader = SourceFileLoader(f"bot_{len(sys.path)}", str(path))
    module = module_from_spec(ModuleSpec(loader.name, loader))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec"), vars(module))
    except BaseException as error:
        raise raised(path.name, error) from None
    _neighbours.setdefault(path.parent, []).extend(
        name for name in sys.modules.keys() - known if _lies_in(path.parent, name.split(".")[0])
    )
    return module


def _lies_in(folder: Path, module: str) -> bool:
    return (folder / f"{module}.py").is_file() or (folder / module).is_dir()
