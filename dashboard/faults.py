"""An error in a model's code, as the page shows it: the message, and the user's line."""

import linecache
import sys
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from models.parameters import ParameterError
from models.user_files import LoadError, is_local

LINES_AROUND = 2
LONGEST_MESSAGE = 600  # characters

# A user's code may also call `exit()`, which must not end the tab.
FAULTS = (Exception, SystemExit)


@dataclass
class Fault:
    message: str
    file: str = ""  # the name alone: students need not see the teacher's folders
    line: int = 0
    excerpt: list[tuple[int, str]] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}" if self.file else self.message


def fault_in(error: BaseException, folder: Path | None = None) -> Fault:
    """`folder` is that of a file which failed to load, and so is not among the modules."""
    if isinstance(error, LoadError):
        error = error.__cause__ or error
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    problem = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, problem = [(error.filename, error.lineno)], error.msg
    if not isinstance(error, LoadError | ParameterError):
        problem = f"{type(error).__name__}: {problem}"
    problem = problem[:LONGEST_MESSAGE]

    users = {each.__file__ for each in list(sys.modules.values()) if is_local(each)}
    for file, line in reversed(places):
        if line and (file in users or Path(file).parent == folder) and "<" not in file:
            linecache.checkcache(file)
            numbered = list(enumerate(map(str.rstrip, linecache.getlines(file)), 1))
            excerpt = numbered[max(0, line - 1 - LINES_AROUND) : line + LINES_AROUND]
            return Fault(problem, Path(file).name, line, excerpt)
    return Fault(problem)
