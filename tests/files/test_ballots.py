import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from networks import read_ballots

BALLOTS = """# DATA TYPE: toi
# NUMBER ALTERNATIVES: 4
# NUMBER VOTERS: 10
# ALTERNATIVE NAME 1: Tea: green
# ALTERNATIVE NAME 2: Café
# ALTERNATIVE NAME 3: 007
# ALTERNATIVE NAME 4: Water
4: 3,1,2,4
3: 2, {1, 4}
2: 4
1: 3,1,2,4
"""


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (BALLOTS, "a.toi"),
        ("\ufeff\r\n" + BALLOTS.replace("\n", " \r\n\r\n"), "A.TOI"),
        (BALLOTS.replace("# ALTERNATIVE NAME", "#Alternative name"), "a.txt"),
    ],
)
def test_ties_share_a_place_and_the_unranked_share_the_last(text, name, save):
    names, places, counts = read_ballots(save(text, name))
    assert names == ("Tea: green", "Café", "007", "Water")
    assert places.tolist() == [[1, 2, 0, 3], [1, 0, 2, 1], [1, 1, 1, 0]]
    assert counts.tolist() == [5, 3, 2]


def test_every_candidate_gets_a_name_of_their_own(save):
    text = BALLOTS.replace("Water", "007").replace("# ALTERNATIVE NAME 2: Café\n", "")
    assert read_ballots(save(text, "a.toi")).names == ("Tea: green", "2", "007 (3)", "007 (4)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BALLOTS.replace("2: 4\n", ""), "promises 10 voters but the orders add up to 8"),
        (BALLOTS.replace("2: 4", "2: 5"), "line 10: there is no candidate 5"),
        (BALLOTS.replace("2: 4", "2: 4,4"), "line 10: a candidate is ranked twice"),
        (BALLOTS.replace("2: 4", "2: 4 1"), "line 10: '2: 4 1' is not a count and an order"),
        (BALLOTS.replace("4}", "4"), "line 9: .* is not a count"),
        (BALLOTS.replace("toi", "toc"), "line 9: this order has 3 of the 4"),
        (BALLOTS.replace("toi", "cat"), "not rankings"),
        (BALLOTS.replace("ALTERNATIVES: 4", "ALTERNATIVES: 3"), "declares 3 candidates"),
        (BALLOTS.replace("VOTERS: 10", "VOTERS: ten"), "needs a whole number"),
        (BALLOTS + BALLOTS, "more than one election"),
        ("2\n1,Tea\n2,Water\n1,1,1\n1,1,2\n", "PrefLib's present format"),
    ],
)
def test_faults_are_explained(text, message, save):
    with pytest.raises(ValueError, match=f"^a.toi.*{message}"):
        read_ballots(save(text, "a.toi"))


def test_a_callers_own_limit_on_candidates(tmp_path):
    path = tmp_path / "many.soi"
    path.write_text("# NUMBER ALTERNATIVES: 31\n1: 1\n")
    assert len(read_ballots(path).names) == 31
    with pytest.raises(ValueError, match="declares 31 candidates; give from 1 to 30"):
        read_ballots(path, max_candidates=30)


@pytest.mark.parametrize(
    "text",
    [
        "ballot,Ann,Bo,Cy\n1,1,2,3\n2,1,2,3\n3,,1,\n4,,,\n",
        "Our vote\n\nAnn;Bo;Cy;Note\n1;2;3;late\n1.0;2.0;3.0\nNA;1;-\n",
        "Count,Ann,Bo,Cy\n2,1,2,3\n1,,2,\n",
        "Timestamp,Rank [Ann],Rank [Bo],Rank [Cy]\n9:00,1st,2nd,3rd\n9:01,1st,2nd,3rd\n9:02,,1st,",
        "voter,Choice 2,Choice 1,Choice 3\n1,Bo,Ann,Cy\n2,Bo,Ann,Cy\n3,Bo,Bo,\n",
    ],
)
def test_a_table_of_ranks(text, save):
    names, places, counts = read_ballots(save(text))
    assert names == ("Ann", "Bo", "Cy")
    assert (places.tolist(), counts.tolist()) == ([[0, 1, 2], [1, 0, 1]], [2, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Ann,Bo,Cy\n1,2,3\n90,10,0\n",
            "line 3: '90' under 'Ann' is not a whole number from 1 to 3",
        ),
        ("Ann,Bo,Cy\n1,2,3\n1,x,2\n", "line 3: 'x' under 'Bo'"),
        ("1,2,3\n3,2,1\n", "no header"),
        ("source,target\na,b\n", "no columns of ranks"),
    ],
)
def test_faults_in_a_table_are_explained(text, message, save):
    with pytest.raises(ValueError, match=message):
        read_ballots(save(text))


def as_preflib(ranks):
    def order(row):
        groups = [[str(c) for c, r in enumerate(row, 1) if r == rank] for rank in range(1, 5)]
        return ",".join("{" + ", ".join(g) + "}" if len(g) > 1 else g[0] for g in groups if g)

    return "# NUMBER ALTERNATIVES: 4\n" + "".join(f"1: {order(row)}\n" for row in ranks)


def as_table(ranks):
    return "a,b,c,d\n" + "".join(",".join(str(r or "") for r in row) + "\n" for row in ranks)


@pytest.mark.parametrize("write", [as_preflib, as_table])
@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.integers(0, 4)] * 4).filter(any), min_size=1, max_size=8))
def test_every_voter_keeps_their_preference_in_each_pair(write, tmp_path_factory, ranks):
    def preferences(rows):
        return sorted(np.sign(np.subtract.outer(row, row)).tolist() for row in rows)

    path = tmp_path_factory.getbasetemp() / "ballots.txt"
    path.write_text(write(ranks))
    _, places, counts = read_ballots(path)
    expected = [[rank or 5 for rank in row] for row in ranks]
    assert preferences(np.repeat(places, counts, axis=0)) == preferences(expected)
