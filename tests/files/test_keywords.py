"""`columns` and `part`, the refusals that ask for them, and `directed` and `weighted`."""

import pickle

import pytest

from networks import AmbiguousFile, FileError, load_network, load_network_with_report, read_network

PEOPLE = '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n'
GML = 'graph [ name "{}" node [ id a ] node [ id b ] node [ id c ] edge [ source a target {} ] ]\n'
NODES = '<node id="a"/><node id="b"/><node id="c"/>'
GRAPH = '<graph id="{}">' + NODES + '<edge source="a" target="{}"/></graph>'
LINKS = "<graphml><graph>" + NODES + '<edge source="a" target="b">{}</edge></graph></graphml>'


def question(path, **keywords):
    with pytest.raises(AmbiguousFile) as caught:
        load_network(path, **keywords)
    return caught.value


@pytest.mark.parametrize(
    ("text", "columns", "links"),
    [
        ("20 7 8\n40 7 8\n40 8 9\n", (1, 2), {"7 8", "8 9"}),
        ("20 7 8 1A 1B\n40 8 9 1B 1B\n", (1, 2), {"7 8", "8 9"}),
        ("2020-01-01,a,b\n2020-01-02,c,d\n", (1, 2), {"a b", "c d"}),
        ("when,x,y\n1,7,8\n2,8,9\n", ("x", "y"), {"7 8", "8 9"}),
        ("giver,taker\na,b\nb,c\n", ("giver", "taker"), {"a b", "b c"}),
        ("giver,taker\nA,B\n", ("giver", "taker"), {"A B"}),
        ("a,b\nc,d\nd,e\n", (0, 1), {"a b", "c d", "d e"}),
        ("kid,best,other\n1,2,3\n2,1,3\n", ("kid", "best+"), {"1 2", "1 3", "2 3"}),
        ("kid,best,other\na,b,c\nb,a,c\n", ("kid", "best+"), {"a b", "a c", "b c"}),
        ("id,x1,x2,x3\na,b,c,\nb,a,,\n", ("id", "x1+"), {"a b", "a c"}),
        ("id,pick1,pick2,peer1\na,b,c,d\n", ("id", "pick1+pick2"), {"a b", "a c"}),
        ("a b c\nb d\nc\n", (0, "1+"), {"a b", "a c", "b d"}),
        ("from,to,liking\na,b,2\nb,c,-1\n", ("from", "to", "liking"), {"a+b", "b-c"}),
        ("from,to,relation\na,b,amigo\nb,c,enemigo\n", ("from", "to"), {"a b", "b c"}),
        ("from,to,x\na,b,friend\nb,c,nemesis\n", ("from", "to"), {"a b", "b c"}),
        ("from,to,p,q\na,b,1,0\na,c,0,1\nb,c,0,1\n", ("from", "to", "q"), {"a c", "b c"}),
        ("from,to,q\na,b,4\na,c,0\nb,c,0\n", ("from", "to", "q"), {"a b"}),
        ("from,to,q\na,b,1\na,c,0\nb,c,1\nx,y,0\n", ("from", "to", "q"), {"a b", "b c"}),
        ("name,friend,other\na,b,c\nc,a,b\n", ("name", "friend+other"), {"a b", "a c", "b c"}),
        ("ego,alter,q\na,b,x\na,c,\nb,c,x\n", ("ego", "alter", "q"), {"a b", "b c"}),
        ("id,nom1,sign1,nom2,sign2\na,b,1,c,-1\nb,a,1,,\n", ("id", "nom1+nom2"), {"a b", "a c"}),
        ("Col1,Col2\na,b\nb,c\n", ("Col1", "Col2"), {"a b", "b c"}),
        ("from,to\na,x;y\n", ("from", "to"), {"a x;y"}),
        ("source,target,,source,target\na,b,,c,d\n", (3, 4), {"c d"}),
    ],
)
def test_a_doubt_is_settled_by_one_of_the_choices_offered(text, columns, links, save, summary):
    asked = question(path := save(text, "links.txt"))
    assert asked.keyword == "columns"
    assert columns in asked.choices
    assert f"columns={columns!r}" in str(asked)
    assert text.startswith(asked.rows[0][0])
    assert summary(path, columns=columns)[1] == links


def test_a_question_keeps_its_data_between_processes(save):
    asked = question(save("20,7,8\n40,8,9\n"))
    copy = pickle.loads(pickle.dumps(asked))
    assert (str(copy), copy.choices) == (str(asked), asked.choices)
    assert copy.rows == [["20", "7", "8"], ["40", "8", "9"]]


@pytest.mark.parametrize("columns", [("B", "a side", "v"), [2, 1, 3], "b,A side,3"])
@pytest.mark.parametrize("above", ["", "Our ties\n", "# "])
def test_columns_by_name_or_number(above, columns, save):
    path = save(above + "t,A side,B,v\n1,x,y,-2\n2,y,z,1\n")
    graph = read_network(path, columns=columns, directed=True)
    assert list(graph.edges(data="sign")) == [("y", "x", -1), ("z", "y", 1)]


def test_naming_the_ends_keeps_the_signs(save, summary):
    assert summary(save("p,q,sign\na,b,-1\n"), columns=("p", "q"))[1] == {"a-b"}


def test_columns_choose_among_a_links_attributes(save, summary):
    path = save(LINKS.format("<data key='Liking'>-2</data>"), "a.graphml")
    signs, plain = question(path).choices
    assert summary(path, columns=signs)[1] == {"a-b"}
    assert summary(path, columns=plain)[1] == {"a b"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.paj", f"*Network May\n{PEOPLE}*Edges\n1 2\n*Network June\n{PEOPLE}*Edges\n1 3\n"),
        ("a.net", PEOPLE + '*Arcs :1 "May"\n1 2\n*Arcs :2 "June"\n1 3\n'),
        ("a.net", PEOPLE + '*Arcs :1 "May"\n*Arcs :2 "June"\n*Arcs\n1: 1 2\n2: 1 3\n'),
        ("a.gml", GML.format("May", "b") + GML.format("June", "c")),
        ("a.graphml", f"<graphml>{GRAPH.format('May', 'b')}{GRAPH.format('June', 'c')}</graphml>"),
        (
            "a.dl",
            "dl n=3 nm=2 format=el1\nlabels:\na,b,c\nmatrix labels:\nMay,June\ndata:\n1 2\n!\n1 3",
        ),
        (
            "a.dl",
            "dl n=3 nm=2\nlabels: a b c\nlevel labels: May June\ndata:\n"
            + " ".join("010000000001000000"),
        ),
    ],
)
def test_one_network_of_several(name, text, save, summary):
    asked = question(path := save(text, name))
    assert (asked.keyword, list(asked.choices)) == ("part", ["May", "June"])
    assert summary(path, part="june") == summary(path, part=1) == (list("abc"), {"a c"})
    assert "part='July' does not pick one" in str(question(path, part="July"))


def test_one_sheet_of_several(save_workbook, summary):
    path = save_workbook(May=[[1, 2]], June=[[1, 3]])
    assert summary(path, part="June")[1] == {"1 3"}
    assert list(question(path, part="July").choices) == ["May", "June"]


@pytest.mark.parametrize(
    ("name", "text", "one_way"),
    [
        ("a.csv", "source,target,type\n1,2,Directed\n2,3,Undirected\n", {"12"}),
        ("a.net", "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n", {"12"}),
        ("out.a", "% asym unweighted\n1 2\n2 3\n3 2\n", {"12"}),
        ("out.a", "% sym unweighted\n1 2\n2 3\n", set()),
        ("a.txt", "# Undirected graph: a.txt\n1 2\n2 3\n", set()),
        ("half.csv", ",1,2,3\n1,0\n2,1,0\n3,0,1,0\n", set()),
    ],
)
def test_an_undirected_link_goes_both_ways(name, text, one_way, save):
    path = save(text, name)
    links = set(map("".join, read_network(path, directed=True).edges))
    assert links == {"12", "23", "32"} | (set() if one_way else {"21"})
    assert set(read_network(path, directed="reversed").edges) == {(b, a) for a, b in links}
    assert ("1 one-way link, 50%" in load_network_with_report(path)[1]) == bool(one_way)


@pytest.mark.parametrize(
    "text",
    [
        "a,b,-2.5\nb,c,4\n",
        "a,b,-2\nb,a,-0.5\nb,c,4\n",
        "from,to,sign,weight\na,b,-1,2.5\nb,c,1,4\n",
        "a b {'weight': 2.5, 'sign': -1}\nb c {'sign': 1, 'weight': 4}\n",
        ",a,b,c\na,0,-2.5,0\nb,-2.5,0,4\nc,0,4,0\n",
    ],
)
def test_weights_are_kept_on_request(text, save):
    network = load_network(save(text), weighted=True)
    assert (network.signs * network.weights).tolist() == [-2.5, -2.5, 4, 4]
    network, report = load_network_with_report(save(text))
    assert network.weights is None
    assert "weighted=True keeps them" in report


@pytest.mark.parametrize(
    ("name", "text", "keywords", "message"),
    [
        ("a.csv", "a,b\n", {"weighted": True}, "no weights"),
        ("a.csv", "from,to,sign\na,b,-1\n", {"weighted": True}, "no weights"),
        ("a.net", PEOPLE + "*Edges\n1 2\n", {"weighted": True}, "no weights"),
        ("a.csv", "from,to,n\na,b,3\n", {"weighted": True}, r"columns=\('from', 'to', 'n'\)"),
        ("a.csv", "a,b\n", {"part": "May"}, "no part 'May'"),
        ("a.net", PEOPLE + "*Edges\n1 2\n", {"columns": (0, 1)}, "no columns to choose"),
        ("a.csv", "from,to\na,b\n", {"columns": ("from", "too")}, "no column goes by 'too'"),
        ("a.csv", "a,b\n", {"columns": (0, 2)}, "no column goes by '2'"),
        ("a.csv", "from,to,\na,b,c\n", {"columns": (0, -1)}, "no column goes by '-1'"),
        ("a.csv", "a,b\n", {"columns": (0, 0)}, "repeats a column"),
        ("a.csv", "a,b\n", {"columns": 1}, "must name or number"),
    ],
)
def test_asking_for_what_is_not_there(name, text, keywords, message, save):
    with pytest.raises(FileError, match=message):
        load_network(save(text, name), **keywords)
