"""The command line's arguments and help. Nothing slow to import may be imported here."""

import argparse
from typing import Any

from experiments.designs.sampling import SAMPLERS
from models.catalog import SHIPPED

PAPERS = ("media-bias", "echo-chamber", "election")

_EXAMPLE = """\
example:
  %(prog)s echo-chamber --set ties=5:500:5 \\
      --set expertise_strength=0,0.2,0.4 --runs 50 --seed 1 --out results/density

Run it again to finish a stopped sweep and retry failed runs. To add to it:
  %(prog)s results/density --runs 100 --set expertise_strength=0.6

MODEL --help lists a model's parameters, outcomes and tables."""


def build_parser(can_serve: bool = False) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Run Opinion Lab's models many times. With no command, run a short "
        "demonstration of each, with plots.",
        epilog="To open the dashboard: `opinion-lab serve`, or `solara run server.py`.",
    )
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    if can_serve:
        _add_serve(commands)
    _add_sweep(commands)
    _add_replicate(commands)
    return parser


def _add_serve(commands: Any) -> None:
    add = commands.add_parser("serve", help="open the dashboard").add_argument
    own = "one to open with, or your own as FILE.py or FILE.py:CLASS, which is reloaded when saved"
    add("model", nargs="?", metavar="MODEL", help=own)
    add("--host", default="localhost", help="0.0.0.0 opens it to your network (default: localhost)")
    add("--port", type=_port, default=8765, help="(default: 8765)")
    add("--no-open", action="store_true", help="do not open a browser")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 65535")
    return int(text)


def _add_sweep(commands: Any) -> None:
    # A flag that is not given is left out, so that an experiment file's setting stands.
    parser = commands.add_parser(
        "sweep",
        help="run a model over a grid of parameters",
        usage="%(prog)s MODEL|FILE.py|FILE.toml|FOLDER [options]",
        epilog=_EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        add_help=False,
    )
    add = parser.add_argument_group("what to run").add_argument
    models = f"{', '.join(SHIPPED)}, or your own as FILE.py or FILE.py:CLASS"
    add("experiment", nargs="?", default=None, metavar="MODEL", help=models)
    add("--set", action="append", default=[], metavar="NAME=VALUES", help="0,0.2 or START:END:STEP")
    add("--design", metavar="FILE.csv", help="run each row of this table")
    add("--sample", choices=SAMPLERS, help="draw each NAME=LOW:HIGH; saltelli says which matter")
    add("--samples", type=int, metavar="N", help="how many points to draw")
    add("--runs", type=int, metavar="N", help="runs in each cell (default: 1)")
    add("--seed", type=int, metavar="N", help="the master seed (default: drawn, and recorded)")
    add("--paired", action="store_true", help="give replicate k of every cell the same seed")
    add("--agent-class", metavar="MODULE:CLASS", help="your subclass of the model's agent")

    add = parser.add_argument_group("what to keep").add_argument
    add("--out", metavar="FOLDER", help="(default: results/MODEL or results/FILE)")
    add("--baseline", action="append", metavar="NAME=VALUE", help="compare each cell with this")
    add("--tables", action="extend", type=_names, metavar="NAMES", help="such as steps,agents")
    add("--collect-every", type=int, metavar="K", help="keep each K-th step in those two")
    add("--csv", action="store_true", help="also write each table as a CSV file")
    add("--outcome", metavar="NAME", help="plot this one, and not the first four")
    add("--no-plots", dest="plots", action="store_false", help="draw no plots")

    group = parser.add_argument_group("how to run")
    _add_engine(group)
    add = group.add_argument
    add("--timeout", type=float, metavar="SECONDS", help="fail a run that takes longer")
    add(
        "--compiled",
        action=argparse.BooleanOptionalAction,
        help="stop if anything cannot be compiled, or run everything in Python",
    )
    add("--quiet", action="store_true", default=False, help="show no progress bar")
    add("-h", "--help", action="store_true", default=False, help="show this help")
    parser.set_defaults(parser=parser)


def _names(text: str) -> list[str]:
    return text.split(",")


def _add_replicate(commands: Any) -> None:
    parser = commands.add_parser("replicate", help="redo the papers' figures and test their claims")
    add = parser.add_argument
    add("paper", nargs="?", choices=PAPERS, help="one paper (default: all three)")
    add("--full", action="store_true", help="use the papers' own scale (under 2 hours on 2 cores)")
    add("--out", metavar="DIR", default="results/replication", help="(default: %(default)s)")
    add("--seed", type=int, metavar="N", help="the master seed")
    _add_engine(parser)


def _add_engine(parser: Any) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--workers", type=int, metavar="N", help="processes to use (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="use this Dask scheduler's workers instead")
