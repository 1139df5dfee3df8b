"""The command line's arguments and help. Nothing slow to import may be imported here."""

import argparse
import shutil
import textwrap
from typing import Any

from experiments.designs.sampling import SAMPLERS
from models.catalog import ModelInfo, catalog
from models.parameters import in_words

PAPERS = ("media-bias", "echo-chamber", "election")

_EXAMPLE = """\
example:
  %(prog)s echo-chamber --set ties=5:500:5 \\
      --set expertise_strength=0,0.2,0.4 --runs 50 --seed 1 --out results/density

Run it again to finish a stopped sweep and retry failed runs. To add to it:
  %(prog)s results/density --runs 100 --set expertise_strength=0.6

MODEL --help lists a model's parameters, outcomes and tables."""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Run Opinion Lab's models many times. With no command, run a short "
        "demonstration of each, with plots.",
        epilog="To open the dashboard: `opinion-lab serve`, or `solara run server.py`.",
    )
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    _add_sweep(commands)
    _add_replicate(commands)
    return parser


def _add_sweep(commands: Any) -> None:
    # A flag that is not given is left out, so that an experiment file's setting stands.
    parser = commands.add_parser(
        "sweep",
        help="run a model over a grid of parameters",
        usage="%(prog)s MODEL|FILE.toml|FOLDER [options]",
        epilog=_EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        add_help=False,
    )
    add = parser.add_argument_group("what to run").add_argument
    add("experiment", metavar="MODEL", help=in_words(catalog()))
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
    add("--quiet", action="store_true", default=False, help="show no progress bar")
    add("-h", "--help", action=_SweepHelp, nargs=0, help="show this help")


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


class _SweepHelp(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, given: Any, *_: Any) -> None:
        parser.print_help()
        if info := catalog().get(getattr(given, "experiment", "")):
            print(_model_help(info))
        parser.exit()


def _model_help(info: ModelInfo) -> str:
    width = max(60, min(shutil.get_terminal_size().columns, 100))
    lines = [f"\nparameters of {info.name}, with their defaults:"]
    for name, declared in info.parameters.declarations().items():
        default = "" if declared.default is None else f" = {declared.default}"
        symbol = f" ({declared.symbol})" if declared.symbol else ""
        text = f"{declared.meaning}{symbol}. Takes {declared.allowed}."
        for other, needed in declared.only.items():
            options = in_words("left out" if value is None else str(value) for value in needed)
            text += f" Only if {other} is {options}."
        lines += [f"  {name}{default}", textwrap.indent(textwrap.fill(text, width - 8), " " * 6)]
    lines.append("\noutcomes:")
    lines += [f"  {name:<22}{outcome.title}" for name, outcome in info.outcomes.items()]
    lines.append(f"\ntables: {', '.join(('steps', 'agents', *info.tables))}")
    return "\n".join(lines)
