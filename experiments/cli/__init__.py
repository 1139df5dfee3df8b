"""The command line. Each command imports what it needs late, so that --help answers at once."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from experiments.cli.arguments import PAPERS, build_parser
from experiments.errors import SweepError
from experiments.running.garbage import collect_garbage_seldom
from models.parameters import ParameterError

# Exit statuses. 1 means that some runs failed.
REFUSED, DISK_OR_NETWORK_FAULT, INTERRUPTED = 2, 3, 130


def main(argv: Sequence[str] | None = None, serve: Callable[[Namespace], int] | None = None) -> int:
    """Run a command, and return its exit status. The dashboard brings `serve`."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it has no Greek letters
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = build_parser(can_serve=bool(serve)).parse_args(argv)
    try:
        return serve(arguments) if serve and arguments.command == "serve" else _run(arguments)
    except (SweepError, ParameterError) as error:
        print(f"error: {error}", file=sys.stderr)
        return REFUSED
    except OSError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        return DISK_OR_NETWORK_FAULT
    except KeyboardInterrupt as stop:
        print("Stopped.", *getattr(stop, "__notes__", ()), file=sys.stderr)
        return INTERRUPTED


def _run(arguments: Namespace) -> int:
    collect_garbage_seldom()
    if arguments.command == "sweep":
        return _sweep(arguments)
    if arguments.command == "replicate":
        return _replicate(arguments)
    from experiments.cli.demonstration import demonstrate

    return demonstrate()


def _sweep(arguments: Namespace) -> int:
    if arguments.help:
        arguments.parser.print_help()
    elif arguments.experiment is None:
        arguments.parser.error("name a model, an experiment file or a sweep's folder")
    if arguments.experiment is not None:
        from experiments.cli.sweep_command import SweepCommand

        command = SweepCommand(vars(arguments))
        if not arguments.help:
            return command.run()
        print(command.help())
    return arguments.parser.exit()


def _replicate(arguments: Namespace) -> int:
    from experiments.replication import replicate

    replicate(
        [arguments.paper] if arguments.paper else list(PAPERS),
        full=arguments.full,
        out=arguments.out,
        workers=arguments.workers,
        scheduler=arguments.scheduler,
        seed=arguments.seed,
    )
    return 0
