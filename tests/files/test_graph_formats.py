import pytest

from networks import load_network, load_network_with_report, read_network

GRAPHML = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="s" for="edge" attr.name="Sign" attr.type="string"><default>ally</default></key>
<key id="n" for="node" attr.name="label" attr.type="string"/>
<key id="x" for="node" attr.name="x" attr.type="double"/>
<key id="y" for="node" attr.name="y" attr.type="double"/>
<graph edgedefault="directed">
<node id="n0"><data key="n">007</data><data key="x">1</data><data key="y">2</data></node>
<node id="n1"><data key="n">Zoë B</data><data key="x">3</data><data key="y">4</data></node>
<node id="n2"><data key="n">c</data><data key="x">5</data><data key="y">6</data></node>
<node id="n3"><data key="n">d</data><data key="x">7</data><data key="y">-8.5</data></node>
<edge source="n0" target="n1"/>
<edge id="e" source="n1" target="n2"><data key="s">-3</data></edge>
<edge id="e" source="n1" target="n2" directed="false"><data key="s">+</data></edge>
</graph>
</graphml>
"""
GEXF = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">
<graph defaultedgetype="undirected"><nodes>
<node id="0" label="007"><viz:position x="1" y="2"/></node>
<node id="1" label="Zoë B"><viz:position x="3" y="4"/></node>
<node id="2" label="c"><viz:position x="5" y="6"/></node>
<node id="3" label="d"><viz:position x="7" y="-8.5"/></node>
</nodes><edges>
<edge id="0" source="0" target="1"/>
<edge id="1" source="1" target="2" weight="-3" type="directed"/>
<edge id="2" source="2" target="1" type="mutual"/>
</edges></graph></gexf>
"""
GML = """Creator "a test"
graph [ directed 1  # links repeat
  node [ id 1 label 007 graphics [ x 1 y 2 ] ]
  node [ id 2 label "Zo&#235; B" graphics [ x 3 y 4 ] ]
  node [ id 3 label "c" graphics [ x 5 y 6 ] ]
  node [ id 4 label "d" graphics [ x 7 y -8.5 ] ]
  edge [ source 1 target 2 value 1 ]
  edge [ source 2 target 3 value -1 ]
  edge [ source 2 target 3 value 5e-03 ]
]
"""
VERTICES = """% a comment
*Network test
*Vertices 4
1 007 1 2
2 "Zoë B" 3 4 0.5 ic Red
3 c 5 6
4 d 7 -8.5
"""
PAJEK = VERTICES + "*Arcs\n1 2 c Blue\n2 3 -3\n*Edges\n3 2\n"

MARKET = "%%MatrixMarket matrix coordinate real general\n"

FILES = {
    "a.graphml": GRAPHML,
    "a.xml": GRAPHML,
    "windows.GraphML": "\ufeff\r\n" + GRAPHML.replace("\n", "\r\n"),
    "bare.graphml": GRAPHML.replace(' xmlns="http://graphml.graphdrawing.org/xmlns"', ""),
    "all.graphml": GRAPHML.replace('for="edge"', 'for="all"'),
    "types.graphml": GRAPHML.replace('"string"', '"vector_float"').replace('"double"', '"int"'),
    "a.gexf": GEXF,
    "www.gexf": GEXF.replace("gexf.net/1.3", "www.gexf.net/1.3"),
    "colours.gexf": GEXF.replace("</node>", '<viz:color hex="#f00"/><viz:size/></node>'),
    "keys.gml": GML.replace("graphics", '_pos "1, 2" 3d NAN graphics'),
    "old.gexf": GEXF.replace("gexf.net/1.3", "www.gexf.net/1.2draft"),
    "a.gml": GML,
    "a.net": PAJEK,
    "matrix.NET": VERTICES + "*Matrix\n0 1 0 0\n1 0 -2 0\n0 1 0 0\n0 0 0 0\n",
    "lists.net": VERTICES + "*edgeslist\n2 1 3\n*arcs\n3 2 -2\n",
    "a.paj": PAJEK + "*Partition groups\n*Vertices 4\n1\n1\n2\n2\n",
}


@pytest.mark.parametrize("name", FILES)
def test_labels_signs_positions_and_isolated_nodes(name, save, summary):
    path = save(FILES[name], name)
    assert summary(path) == (["007", "Zoë B", "c", "d"], {"007+Zoë B", "Zoë B-c"})
    assert [pos for _, pos in read_network(path).nodes("pos")] == [
        (1, 2),
        (3, 4),
        (5, 6),
        (7, -8.5),
    ]


def test_ids_are_used_when_labels_repeat(save):
    network, report = load_network_with_report(save(GML.replace('"d"', '"c"'), "a.gml"))
    assert network.labels == ["1", "2", "3", "4"]
    assert "some share a label" in report


def test_ids_that_are_names_are_kept(save):
    network = load_network(save(GRAPHML.replace('"n0"', '"ann"'), "a.graphml"))
    assert network.labels == ["ann", "n1", "n2", "n3"]


def test_positions_of_only_some_nodes_are_ignored(save):
    network, report = load_network_with_report(save(PAJEK.replace("c 5 6", "c"), "a.net"))
    assert network.positions is None
    assert "ignored positions" in report


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.gml", GML.replace("id 2", 'id 2 Party "007" age 31 agent 0.5')),
        (
            "a.graphml",
            GRAPHML.replace(
                "<graph ",
                '<key id="p" attr.name="Party" attr.type="string"/><key id="age" attr.type="int"/>'
                '<key id="agent" for="node" attr.type="double"/><graph ',
            ).replace(
                '"n1"><',
                '"n1"><data key="p">007</data><data key="age"> 31 </data>'
                '<data key="agent">.5</data><',
            ),
        ),
    ],
)
def test_attributes_are_kept_and_make_way_for_mesa(name, text, save):
    network, report = load_network_with_report(save(text, name))
    assert network.attributes == {
        "Party": [None, "007", None, None],
        "age": [None, 31, None, None],
        "given_agent": [None, 0.5, None, None],
    }
    assert "renamed the attribute 'agent' to 'given_agent'" in report


def test_a_padded_truth_value(save):
    text = GRAPHML.replace("<graph ", '<key id="b" attr.type="boolean"/><graph ')
    text = text.replace('"n1"><', '"n1"><data key="b">\n True </data><')
    assert load_network(save(text, "a.graphml")).attributes == {"b": [None, True, None, None]}


def test_pajeks_partitions_are_attributes(save):
    assert load_network(save(FILES["a.paj"], "a.paj")).attributes == {"groups": [1, 1, 2, 2]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.mtx", "%MatrixMarket matrix coordinate real symmetric\n% x\n4 4 2\n2 1 3\n3 2 -1"),
        (
            "a.txt",
            "%%MatrixMarket matrix array integer symmetric\n4 4\n"
            + "\n".join(["0", "3", "0", "0", "0", "-1", "0", "0", "0", "0"]),
        ),
        ("a.dl", "DL N = 4\nData:\n0 3 0 0 3 0\n-1 0 0 -1 0 0 0 0 0 0"),
        ("a.dl", "dl n=4, diagonal absent\ndata:\n3 0 0\n3 -1 0\n0 -1 0\n0 0 0"),
        ("a.dat", "dl\nn=4\nformat = edgelist1\ndata:\n1,2,3\n2 3 -1\n"),
    ],
)
def test_numbered_nodes_with_weights(name, text, save):
    graph = read_network(save(text, name), weighted=True)
    assert list(graph) == ["1", "2", "3", "4"]
    assert list(graph.edges(data=True)) == [
        ("1", "2", {"sign": 1, "weight": 3}),
        ("2", "3", {"sign": -1, "weight": 1}),
    ]


def test_a_two_mode_pajek_matrix(save, summary):
    path = save("*Vertices 3 1\n*Matrix\n0 1\n", "a.net")
    assert summary(path) == (["1", "2", "3"], {"1 3"})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.net", PAJEK + "3", "line 13: this link has only one end"),
        ("a.net", PAJEK + "3 5\n", "line 13: there is no vertex 5"),
        ("a.net", PAJEK + "3 4 NA\n", "line 13: 'NA' is not a sign"),
        ("a.net", VERTICES, "no \\*Edges"),
        ("a.net", VERTICES + "*Matrix\n0 1 0 0\n", "4 values, not 4 × 4"),
        ("a.gml", GML[:-20], "line 9: the brackets"),
        ("a.gml", GML.replace("target 2", "target 9"), "a link ends at '9'"),
        ("a.gml", GML.replace("value -1", "sign -1"), "from '1' to '2' has no sign"),
        ("a.gml", "graph [ ]", "no nodes"),
        ("a.graphml", GRAPHML.replace("</node>", "<graph/></node>"), "line 8: .* nested"),
        ("a.gml", GML.replace("value -1", "value"), "line 8: '\\]' is out of place"),
        ("a.graphml", GRAPHML[:-30], "line 14: the XML is broken or cut short"),
        ("a.graphml", GRAPHML.replace('target="n1"', 'target="z"'), "line 12: a link ends at 'z'"),
        ("a.graphml", GRAPHML.replace('id="n3"', 'id="n2"'), "line 11: the node id 'n2'"),
        ("a.csv", GRAPHML, "looks like GraphML; rename it to end in .graphml"),
        ("a.graphml", GEXF, "looks like GEXF"),
        ("a.gml", "a,b\n", "looks like a text table"),
        ("a.xlsx", "a,b\n", "looks like a text table"),
        ("a.csv", "<!DOCTYPE html>\n<p>Not found</p>", "a web page"),
        ("a.txt", '{"nodes": [1, 2]}', "JSON"),
        ("a.txt", "graph G {\na -- b\n}", "DOT"),
        ("a.mtx", MARKET + "2 3 1\n1 2 1\n", "2 × 3; give a square"),
        ("a.mtx", MARKET + "3 3 2\n1 2 1\n", "not sound Matrix Market"),
        ("a.mtx", MARKET + "3 3 1\n1 4 1\n", "not sound Matrix Market"),
        ("a.dl", "dl n=2\ndata:\n0 1 1\n", "3 words, where n=2 needs 4"),
        ("a.dl", "dl nr=1 nc=2\ndata:\n0 1\n", "two-mode"),
        ("a.dl", "dl n=2 format=el1\ndata:\n1 3\n", "line 3: '3' is not a node"),
        ("a.dl", "dl n=2 format=el1 labels embedded\ndata:\na b\nb c\n", "3 labels, but n=2"),
        ("a.dl", "dl n=2 format=blockmatrix\ndata:\n", "blockmatrix is not read"),
        ("a.xlsx", b"PK\x03\x04 and no more", "not a sound xlsx"),
    ],
)
def test_faults_are_explained(name, text, message, save):
    with pytest.raises(ValueError, match=f"^{name}.*{message}"):
        load_network(save(text, name))


def test_a_missing_file_or_a_folder_is_named_without_its_path(tmp_path):
    with pytest.raises(ValueError, match=r"^gone\.csv: there is no such file"):
        load_network(tmp_path / "gone.csv")
    with pytest.raises(ValueError, match=f"^{tmp_path.name}: this is a folder"):
        load_network(tmp_path)
