"""Everything else that a user waits for: generators, options, tables, files and starting up."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

import networks
from benchmarks.timing import duration, print_table, seconds
from models import ElectionModel, MediaBiasModel
from models.catalog import SHIPPED, find_model
from models.network_parameters import GENERATORS

ROOT = Path(__file__).parent.parent
Rows = Iterator[tuple[str, ...]]


def main() -> None:
    print_table("Generators", ("Network", "300 nodes", "300,000 nodes"), generators())
    print_table("Options", ("Model", "Setting", "A whole run"), options())
    print_table("Results", ("After 10⁴ steps", "100 learners", "3,000 learners"), results())
    print_table("Files", ("Format", "1,000 links", "100,000 links"), files())
    print_table("Starting", ("Command", "By the clock"), starting())


def generators() -> Rows:
    def timed(name: str, size: int) -> str:
        if name == "complete" and size > 10_000:
            return "past the limit"
        values = {"network": name, "n_agents": size, "radius": (3 / size) ** 0.5}
        parameters = ElectionModel.describe().schema.parse(values, leave_out=True)
        return duration(seconds(lambda: parameters.build_network(1).adjacency, 2))

    for name in GENERATORS:
        yield f"`{name}`", timed(name, 300), timed(name, 300_000)


def options() -> Rows:
    """Each choice and flag, changed from its default one at a time."""
    for name in SHIPPED:
        model = find_model(name).model
        schema = model.describe().schema
        settings: list[dict[str, Any]] = [{}]
        for key, declared in schema.declared.items():
            others = [not declared.default] if declared.kind == "flag" else declared.choices
            if key not in ("priors", "directed", "weighted", *schema.parse({}).inapplicable()):
                settings += [{key: value} for value in others if value != declared.default]
        if name == "media-bias":
            settings += [{"n_bins": 101}, {"partisans": {0: 0.2}}]
        for values in settings:
            taken = seconds(partial(run, model, values), 2)
            setting = ", ".join(f"`{key}={value}`" for key, value in values.items())
            yield name, setting or "defaults", duration(taken)


def run(model: Any, values: dict[str, Any]) -> None:
    model(rng=1, **values).run()


def results() -> Rows:
    models = [MediaBiasModel(n_agents=size, max_steps=10**4, rng=1) for size in (100, 3000)]
    for model in models:
        model.run()
    readings = {
        "`summary()`": lambda model: model.summary(),
        "`behavior()`": lambda model: model.behavior(),
        "`dwell_times()`": lambda model: model.dwell_times(),
        "the model table": lambda model: model.datacollector.get_model_vars_dataframe(),
        "the agent table": lambda model: model.datacollector.get_agent_vars_dataframe(),
        "making the agents and the grid": lambda model: model.grid.G,
    }
    for title, read in readings.items():
        yield title, *(duration(seconds(partial(read, model), 1)) for model in models)


def files() -> Rows:
    def timed(suffix: str, links: int) -> str:
        graph = nx.gnm_random_graph(links // 5, links, seed=1)
        signs = np.random.default_rng(1).choice([1, -1], links).tolist()
        nx.set_edge_attributes(graph, dict(zip(graph.edges, signs, strict=True)), "sign")
        table: pd.DataFrame = nx.to_pandas_edgelist(graph)
        write: Any = {
            "csv": partial(table.to_csv, index=False),
            "xlsx": partial(table.to_excel, index=False),
            "graphml": partial(nx.write_graphml, graph),
            "gexf": partial(nx.write_gexf, graph),
            "gml": partial(nx.write_gml, graph),
            "net": partial(nx.write_pajek, nx.Graph(graph.edges)),
        }[suffix]
        with tempfile.TemporaryDirectory() as folder:
            write(path := f"{folder}/network.{suffix}")
            return duration(seconds(partial(networks.load_network_with_report, path), 2))

    for suffix in "csv", "xlsx", "graphml", "gexf", "gml", "net":
        yield suffix, timed(suffix, 1000), timed(suffix, 100_000)


def starting() -> Rows:
    def launch(arguments: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, str(ROOT / "batch_run.py"), *arguments]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)

    for arguments in "--help", "sweep election --help", "sweep election --runs 10", "":
        taken = seconds(partial(launch, arguments.split()), 2, time.perf_counter)
        yield f"`{f'python batch_run.py {arguments}'.strip()}`", duration(taken)
