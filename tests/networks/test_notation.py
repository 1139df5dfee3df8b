"""Networks that are typed as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from networks.notation import from_notation, is_notation


def read(text):
    assert is_notation(text)
    network = from_notation(text)
    labels = list(network.labels)
    links = zip(*network.links(), strict=True)
    return labels, {(labels[one], labels[other], sign) for one, other, sign in links}


@pytest.mark.parametrize(
    "text", ["10+2 2-3", "10+2, 2-3,", "10 + 2; 2 - 3", "10+2\r\n2−3", "010+2\t2–3 2+10"]
)
def test_numbered_nodes_are_in_order_however_the_links_are_parted(text):
    assert read(text) == ([2, 3, 10], {(2, 10, 1), (2, 3, -1)})


def test_named_nodes_are_as_first_written():
    assert read("Zoë+Ann Ann-7") == (["Zoë", "Ann", 7], {("Zoë", "Ann", 1), ("Ann", 7, -1)})
    assert read("Jo-Ann + Li Na, Li Na - O'Neil")[0] == ["Jo-Ann", "Li Na", "O'Neil"]
    assert read("Ann - Bo")[1] == {("Ann", "Bo", -1)}


def test_a_node_linked_to_itself_stands_alone():
    assert read("3+3 1-2") == ([1, 2, 3], {(1, 2, -1)})


@pytest.mark.parametrize("text", ["1+2 1-2", "1+2 2+3 2-1", "Ann+Bo, Ann+Bo, Bo-Ann"])
def test_a_pair_cannot_be_both_allies_and_opponents(text):
    with pytest.raises(ValueError, match="both allies and opponents"):
        from_notation(text)


@pytest.mark.parametrize(
    "text",
    ["", ",", "1 2", "1+2 3", "1+2+3", "small-world", "my-links.csv", "a - copy.csv", "data/a+b"],
)
def test_slips_and_files_are_not_links(text):
    assert not is_notation(text)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 9), st.integers(10, 999)), st.sampled_from([1, -1]), min_size=1
    ),
    st.sampled_from([" ", ",", " ; ", "\n"]),
)
def test_what_is_written_is_read(signs, gap):
    text = gap.join(f"{b}{'+' if sign > 0 else '-'}{a}" for (a, b), sign in signs.items())
    nodes = sorted({node for pair in signs for node in pair})
    assert read(text) == (nodes, {(*pair, sign) for pair, sign in signs.items()})
