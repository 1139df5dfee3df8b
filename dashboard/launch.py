"""The `opinion-lab` command: the sweep runner's commands, and `serve`, which opens the page."""

import sys
from argparse import Namespace

from experiments import cli
from experiments.errors import SweepError
from models import user_files
from models.catalog import SHIPPED


def main(argv: list[str] | None = None) -> int:
    return cli.main(argv, serve)


def serve(given: Namespace) -> int:
    if given.model and given.model not in SHIPPED:
        file = user_files.split(given.model)[0]
        if not (file.suffix == ".py" and file.is_file()):
            raise SweepError(f"{file} is not a model's file: give FILE.py or FILE.py:CLASS")
    from dashboard import shelf

    shelf.put_first(given.model)
    options = ["--production", "--no-check-version", "--no-open" if given.no_open else "--open"]
    return _run_solara(["dashboard.app", f"--host={given.host}", f"--port={given.port}", *options])


def _run_solara(arguments: list[str]) -> int:
    from solara.__main__ import run

    return run.main(arguments)


if __name__ == "__main__":
    sys.exit(main())
