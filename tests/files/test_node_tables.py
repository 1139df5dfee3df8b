import numpy as np
import pandas as pd
import pytest

from networks import column, read_node_table

LABELS = ["007", "NA", 7]
CLEAN = "node,mean,sd\n7,0.75,0.3\n007,0.25,0.1\nNA,0.5,0.2\n"
EXPECTED = {"mean": [0.25, 0.5, 0.75], "sd": [0.1, 0.2, 0.3]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "Priors by node\n\n" + CLEAN.replace("node,mean,sd", " ID , Mean , SD").replace(",", "\t"),
        "Priors by node id\n" + CLEAN.replace(",", " "),
        "Our priors\n" + CLEAN.replace("node", "who"),
        CLEAN.replace("node", ""),
        CLEAN.replace("node,mean,sd", "# index, mean, sd"),
        ",mean,label,sd\n0,75%,7,0.3\n1,25%,007,0.1\n,,,\n2,50%,NA,0.2\n",
    ],
)
def test_rows_come_in_the_order_of_the_labels(text, save):
    table = read_node_table(save(text), LABELS)
    assert table.to_dict("list") == EXPECTED
    assert list(table.index) == LABELS


def test_a_workbook(save_workbook):
    rows = [["Node", "Mean", "SD"], [7, 0.75, 0.3], ["007", "0,25", 0.1], ["NA", 0.5, 0.2]]
    path = save_workbook(Links=[["source", "target"], [7, "NA"]], Priors=rows)
    assert read_node_table(path, LABELS).to_dict("list") == EXPECTED


def test_a_data_frame_with_labels_in_a_column_or_the_index():
    frame = pd.DataFrame({"Node": [2, 0, 1], "Mean": [0.75, 0.25, 0.5], "sd": [0.3, "0.1", 0.2]})
    for given in (frame, frame.set_index("Node"), frame.rename(columns={"Node": "agent"})):
        assert read_node_table(given, range(3)).to_dict("list") == EXPECTED
    assert list(frame.columns) == ["Node", "Mean", "sd"]


def test_a_mistyped_label_is_not_hidden_by_the_index():
    with pytest.raises(ValueError, match="no node '9'"):
        read_node_table(pd.DataFrame({"node": [1, 9], "mean": [0.1, 0.2]}), range(2))


@pytest.mark.parametrize("labels", [["1", "0"], ["Bo", "Ann"]])
def test_gephis_node_table_matches_by_id_or_label(labels, save):
    table = read_node_table(save("Id,Label,trust,party\n0,Ann,1,=A1\n1,Bo,0,007\n"), labels)
    assert table["trust"].dtype == float
    assert table[["trust", "party"]].to_dict("list") == {"trust": [0, 1], "party": ["007", "=A1"]}


def test_accents_match_however_they_are_coded(save):
    table = read_node_table(save("node,trust\nZoe\u0308,0.5\n"), ["Zo\u00eb"])
    assert table["trust"].to_dict() == {"Zo\u00eb": 0.5}


def test_bins_get_decimal_points(save):
    table = read_node_table(save("node;-0,5;0,05;0,5\na;0,2;0,3;0,5\n"), ["a"])
    assert list(table.columns) == ["-0.5", "0.05", "0.5"]
    assert column(table, "0.5").tolist() == [0.5]


def test_optional_nodes_may_be_absent(save):
    table = read_node_table(save("node,Prior Mean\nb,inf\n"), ["a", "b"], optional=["a"])
    np.testing.assert_array_equal(column(table, "mean", "prior_mean"), [np.nan, np.inf])
    assert column(table, "sd") is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("NA,0.5,0.2\n", ""), "no row for node 'NA'"),
        (CLEAN + "8,0.5,0.1\n", "line 5: the network has no node '8'"),
        (CLEAN + "7,0.5,0.1\n", "line 5: there is more than one row for node '7'"),
        (CLEAN + ",0.5,0.1\n", "line 5: a row has no node label"),
        (CLEAN.replace("0.25", "0,25"), "line 3: this row has 4 cells"),
        (CLEAN.removeprefix("node,mean,sd\n"), "line 1: there is no header"),
        (CLEAN.replace("sd", "MEAN"), "two columns are named 'mean'"),
        (CLEAN.replace("sd", "prior"), "the columns 'mean', 'prior' mean the same"),
        (CLEAN.replace("0.25", "low"), "node '007' has 'low' under 'mean'"),
        (CLEAN.replace("0.25", ""), "node '007' has no value under 'mean'"),
        (CLEAN.replace("0.25", '"1,250"'), "node '007' has '1,250'"),
    ],
)
def test_faults_are_explained(text, message, save):
    with pytest.raises(ValueError, match=f"^data.csv.*{message}"):
        column(read_node_table(save(text), LABELS), "mean", "prior")
