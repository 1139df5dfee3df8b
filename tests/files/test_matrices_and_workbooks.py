import pytest

from networks import load_network, load_network_with_report


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,0,1,0\nb,1,0,-1\nc,0,-1,0\n",
        '"","a","b","c"\n"a",0,1,0\n"b",NA,NA,NA\n"c",0,-1,NA\n',
        "name;a;b;c\na;;0,5;\nb;;;-2\nc;;;\n",
        "Who likes whom\n,a,b,c\na,0,1,0\nb,1,0,-1\nc,0,-1,0\n",
        '"a" "b" "c"\n"a" 0 1 0\n"b" 1 0 -1\n"c" 0 -1 0\n',
        ",A,B,C\na,0,1,0\nb,1,0,-1\nc,0,-1,0\n",
        "a,b,c\n0,1,0\n1,0,-1\n0,-1,0\n",
        "a,0,1,0\nb,1,0,-1\nc,0,-1,0\n",
        ",a,b,c\nc,0,-1,0\na,0,1,0\nb,1,0,-1\n",
        ",a,b,c\na,-,+,\nb,+,-,-\nc,,-,x\n",
        ",a,b,c\na,0\nb,1,0\nc,0,-1,0\n",
    ],
)
def test_labelled_matrices(text, save, summary):
    assert summary(save(text)) == (["a", "b", "c"], {"a+b", "b-c"})


@pytest.mark.parametrize(
    "text",
    [
        "0 1 0\n1 0 1\n0 1 0\n",
        "0.0e+00,2.5e+00,0\n2.5,0,1\n0,1,0\n",
        "0,00 1,50 0,00\n1,50 0,00 1,00\n0,00 1,00 0,00\n",
        "0,1,2\n0,1,0\n1,0,1\n0,1,0\n",
        ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n",
        ",X0,X1,X2\n0,FALSE,TRUE,FALSE\n1,TRUE,FALSE,TRUE\n2,FALSE,TRUE,FALSE\n",
    ],
)
def test_numbered_matrices(text, save, summary):
    assert summary(save(text)) == (["0", "1", "2"], {"0 1", "1 2"})


@pytest.mark.parametrize(("one", "other"), [("id1", "id2"), ("from", "to"), ("u", "v")])
def test_labels_that_look_like_an_edge_lists_header(one, other, save, summary):
    text = f",{one},{other},z\n{one},0,0,1\n{other},0,0,0\nz,1,0,0\n"
    assert summary(save(text)) == ([one, other, "z"], {f"{one} z"})


def test_missing_values_are_reported(save):
    report = load_network_with_report(save(",a,b,c\na,0,1,0\nb,NA,0,NA\nc,0,0,0\n"))[1]
    assert "took 2 missing values as no link" in report


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b,c\na,0,1,0\nb,1,0,1\n", "a column but no row for 'c'"),
        ("name,a,b,c\na,0,1,0\nb,1,0,1\n", "a column but no row for 'c'"),
        (",x,y\na,0,1\nb,1,0\n", "a column but no row for 'x', 'y'"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1", "line 4: .* 2 values for 3 nodes"),
        (",a,a\na,0,1\na,1,0\n", "more than one column for 'a'"),
        (",a,b\na,0,?\nb,1,0\n", "line 2: '\\?' is not a sign"),
        ("0,1,0,0,1\n1,0,1,0,0\n0,1,0,1,0\n", "square"),
        ("0,1,0,1\n1,0,1,0\n0,1,0,1\n", "square"),
        ("a,b,c,d\n0,1,0,1\n1,0,1,0\n0,1,0,1\n", "which of the columns"),
    ],
)
def test_broken_matrices(text, message, save):
    with pytest.raises(ValueError, match=message):
        load_network(save(text))


LINKS = [["Source", "Target", "Sign"], ["007", 7, 1], [7.0, "NA", -0.5]]


def test_a_table_anywhere_on_a_sheet(save_workbook, summary):
    path = save_workbook(Links=[["Our survey"], [], *([None, *row] for row in LINKS)])
    assert summary(path) == (["007", "7", "NA"], {"007+7", "7-NA"})


def test_a_matrix_on_a_sheet_may_leave_cells_empty(save_workbook, summary):
    path = save_workbook(Ties=[[None, "a", "b", "c"], ["a", None, 1], ["b"], ["c", None, -1]])
    assert summary(path) == (["a", "b", "c"], {"a+b", "b-c"})


def test_the_sheet_with_the_network_is_found(save_workbook):
    path = save_workbook(About=[["A survey"]], Nodes=[["Id", "Label"], [7, "x"]], Links=LINKS)
    network, report = load_network_with_report(path)
    assert network.n_links == 2
    assert "used only the sheet 'Links'" in report


def test_two_networks_in_a_workbook_are_refused(save_workbook):
    with pytest.raises(ValueError, match="part='May', or part='June'"):
        load_network(save_workbook(May=LINKS, June=LINKS))


def test_nodexl_has_its_links_and_its_nodes_on_two_sheets(save_workbook):
    path = save_workbook(
        Edges=[[None, None, "Visual"], ["Vertex 1", "Vertex 2", "Color"], ["b", "a", "red"]],
        Vertices=[[None, "Other"], ["Vertex", "Year", "Shape"], ["a", 7], ["b"], ["c", 8]],
        Top=[["Top words", "Count"], ["tea", 3]],
    )
    network = load_network(path)
    assert (network.labels, network.n_links) == (["a", "b", "c"], 1)
    assert network.attributes == {"Year": [7, None, 8]}


def test_a_fault_on_a_sheet_gives_its_row(save_workbook):
    with pytest.raises(ValueError, match="line 5: 'perhaps'"):
        load_network(save_workbook(Links=[*LINKS, [], [1, 2, "perhaps"]]))
