import networkx as nx
import pandas as pd
import pytest

from networks import Network, read_network


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("weight", [5, -2, -3], {"ab": 1, "bc": -1}),
        ("Rating", [0.5, -2, 1], {"ab": -1, "bc": 1}),
        ("weight", [5, 2, 0], {"ab": None}),
        ("tie", ["ally", "ally", "enemy"], {"ab": 1, "bc": -1}),
        ("time", [5, 2, 0], {"ab": None, "bc": None}),
    ],
)
def test_a_graph_and_its_file_give_the_same_signs(name, values, expected, tmp_path):
    table = pd.DataFrame({"source": list("abb"), "target": list("bac"), name: values})
    table.to_csv(tmp_path / "links.csv", index=False)
    graph = nx.from_pandas_edgelist(table, edge_attr=True, create_using=nx.DiGraph)
    for read in Network.from_graph(graph).to_graph(), read_network(tmp_path / "links.csv"):
        assert {one + other: sign for one, other, sign in read.edges(data="sign")} == expected
