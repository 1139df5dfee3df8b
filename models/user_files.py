"""Runs users' Python files, whatever they are called, and runs them again after an edit.

A class is named by a reference: `FILE.py:CLASS`, or `MODULE:CLASS` with any folder in front.
"""

import importlib
import importlib.util
import operator
import site
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from models.parameters import suggest

OURS = ("agents", "dashboard", "engine", "experiments", "files", "models", "networks", "rules")

_PACKAGE = "user_folder"  # files are run as its members, so that a models.py does not hide ours
_LIBRARIES = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())


class LoadError(ValueError):
    """A model or a class cannot be found, or its file fails. The message says why."""


def split(reference: str) -> tuple[Path, str]:
    """The file or the module, and the class's name if there is one."""
    place, colon, name = reference.rpartition(":")
    if colon and all(map(str.isidentifier, name.split("."))) and name[-3:] != ".py":
        return Path(place).expanduser(), name
    return Path(reference).expanduser(), ""


def located(reference: str, folder: Path) -> str:
    """With its full path, if this folder has it."""
    place, name = split(reference)
    if _file_at(folder / place) or (name and (folder / place.name.partition(".")[0]).is_dir()):
        return f"{(folder / place).absolute()}{':' * bool(name)}{name}"
    return reference


def reference_to(cls: type) -> str | None:
    """What finds a class again from any folder. One made in a script or a function has none."""
    module = sys.modules.get(cls.__module__)
    if not module or module.__name__ == "__main__" or vars(module).get(cls.__name__) is not cls:
        return None
    if not is_local(module):
        return f"{module.__name__}:{cls.__name__}"
    file = Path(str(module.__file__)).resolve()
    if module.__package__ in ("", _PACKAGE):
        return f"{file}:{cls.__name__}"
    depth = module.__name__.count(".") + (file.stem == "__init__")
    return f"{file.parents[depth] / module.__name__}:{cls.__name__}"


def find_class(reference: str, afresh: bool = False) -> Any:
    place, name = split(reference)
    module = load(place, afresh)
    try:
        return operator.attrgetter(name)(module)
    except AttributeError:
        known = classes_in(module)
        hint = suggest(name, known) or (f" It has {', '.join(known)}." if known else "")
        raise LoadError(f"{place} has no class {name!r}.{hint}") from None


def classes_in(module: ModuleType) -> dict[str, type]:
    """Those that it defines, and does not just import."""
    return {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type) and each.__module__ == module.__name__
    }


def is_local(module: Any) -> bool:
    """Whether this is a module of the user's own: neither ours nor an installed library's."""
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    if file is None or file.startswith(_LIBRARIES):
        return False
    return module.__name__.partition(".")[0] not in OURS


def load(place: Path, afresh: bool = False) -> ModuleType:
    """Run a file, or else import the module of that name."""
    file = _file_at(place)
    if not file and place.suffix == ".py":
        raise LoadError(f"there is no file {place}")
    folder = (file or place).absolute().parent
    try:
        with _workspace.importing_from(folder, afresh):
            return _workspace.run(file) if file else importlib.import_module(place.name)
    except (Exception, SystemExit) as error:
        raise LoadError(_explained(error, place, folder)) from error


def _file_at(place: Path) -> Path | None:
    candidates = place, Path(f"{place}.py")
    return next((each.resolve() for each in candidates if each.is_file()), None)


def _explained(error: BaseException, place: Path, folder: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        (each.filename, each.lineno) for each in frames if Path(each.filename).parent == folder
    ]
    problem = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        lines, problem = [(error.filename, error.lineno)], error.msg
    if isinstance(error, ImportError) and error.name in OURS and _file_at(folder / error.name):
        problem += f". For your own {error.name}.py, write: from .{error.name} import ..."
    where = "{}, line {}".format(*lines[-1]) if lines else place
    return f"cannot load {where}: {type(error).__name__}: {problem}"


class _Workspace:
    """The folder that was last loaded from. Its files can be imported, but after all else.

    It is not put on `sys.path`, where an agents.py would hide ours, here and in a sweep's workers.
    """

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._loaded: dict[str, tuple[Path, bytes | None]] = {}  # by module: its file, as it was
        self._lock = threading.RLock()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(self._folder)]) if path is None else None

    @contextmanager
    def importing_from(self, folder: Path, afresh: bool) -> Iterator[None]:
        with self._lock:
            is_edited = any(_content(file) != content for file, content in self._loaded.values())
            if afresh or is_edited or folder != self._folder:
                self._start_in(folder)
            # Bytecode on disk would miss an edit within the second that kept the file's size.
            before, setting, sys.dont_write_bytecode = {*sys.modules}, sys.dont_write_bytecode, True
            try:
                yield
            finally:
                sys.dont_write_bytecode = setting
                for name in sys.modules.keys() - before:
                    if is_local(module := sys.modules[name]):
                        file = Path(str(module.__file__))
                        self._loaded[name] = file, _content(file)

    def run(self, file: Path) -> ModuleType:
        for name, (known, _) in self._loaded.items():
            if known == file and name in sys.modules:
                return sys.modules[name]
        stem = file.stem.replace(".", "_")
        loader = SourceFileLoader(f"{_PACKAGE}.{stem}", str(file))
        spec: Any = importlib.util.spec_from_file_location(loader.name, file, loader=loader)
        sys.modules[loader.name] = module = importlib.util.module_from_spec(spec)
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[loader.name]
            raise
        if stem not in sys.modules and _origin(stem) == str(file):
            sys.modules[stem] = module  # so that a file that imports it gets the same classes
        return module

    def _start_in(self, folder: Path) -> None:
        for name in self._loaded:
            sys.modules.pop(name, None)
        self._folder, self._loaded = folder, {}
        sys.modules[_PACKAGE] = package = ModuleType(_PACKAGE)
        package.__path__ = [str(folder)]
        if self not in sys.meta_path:
            sys.meta_path.append(self)
        importlib.invalidate_caches()


def _origin(name: str) -> str | None:
    return getattr(importlib.util.find_spec(name), "origin", None)


def _content(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


_workspace = _Workspace()
