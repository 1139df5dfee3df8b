"""The media-bias paper's claims about four agents or fewer, and ours about five."""

from functools import partial

from experiments.replication.claims import NOT_PUBLISHED, Claim
from experiments.replication.estimates import Estimate, exact, rate
from experiments.replication.media_bias import census, die, new_types
from experiments.replication.media_bias.signed_networks import mixed_networks
from experiments.replication.media_bias.studies import (
    CENSUS,
    DIE_ALLIES,
    DIE_OPPONENTS,
    DIE_TRIAD,
    LONE_LEARNER,
    UNMIXED,
)
from experiments.replication.studies import Results
from experiments.replication.verdicts import MOST, POSITIVE, Never, about, above, below, between

_TYPICAL = between(0.025, 0.975)


def _networks_of(size: int, _: Results) -> Estimate:
    return exact(len(mixed_networks(size)))


CENSUS_CLAIMS = (
    *(
        Claim(
            "§3.1",
            f"Connected networks of {size} with both allies and opponents",
            str(count),
            between(count, count),
            partial(_networks_of, size),
            unit="number",
        )
        for size, count in ((3, 3), (4, 41))
    ),
    Claim(
        "§3.1",
        "Runs with intermittency among allies only or opponents only",
        "none",
        Never(enough=10_000),
        lambda results: rate(results.runs(UNMIXED).query("network != 'complete'").n_intermittent),
    ),
    Claim(
        "§3.1",
        "Runs with intermittency among three agents",
        "none",
        Never(enough=30_000),
        lambda results: rate(results.runs(CENSUS[3])["any_intermittent"]),
        calibrated=True,
    ),
    Claim(
        "§3.1",
        "Networks of four that show intermittency",
        "15",
        about(15),
        census.count_all_networks,
        unit="number",
        calibrated=True,
    ),
    *(
        Claim(
            source,
            f"Those whose usual {what}",
            str(count),
            about(count),
            partial(census.count_networks, where=where),
            unit="number",
        )
        for source, what, where, count in (
            ("Fig. 11", "type is A", "type == 'A'", 1),
            ("Fig. 11", "type is B", "type == 'B'", 3),
            ("Fig. 11", "type is C", "type == 'C'", 11),
            ("§3.3", "number of intermittent agents is one", "agents == 1", 9),
            ("§3.3", "number of intermittent agents is two", "agents == 2", 5),
            ("§3.3", "number of intermittent agents is three", "agents == 3", 1),
        )
    ),
    Claim(
        "§3.2",
        "Runs with intermittency in Figure 2(a)'s network",
        "about 25%",
        about(0.25),
        census.type_a_rate,
        calibrated=True,
    ),
    Claim(
        "§3.2",
        "The highest such rate in any other network of four",
        "under 1%",
        below(0.01, near=0.02),
        census.highest_other_rate,
        calibrated=True,
    ),
    *(
        Claim(
            "§3.2",
            f"Type {kind} runs in which no such agent has {structure}",
            "none",
            Never(enough=census.MOST_CASES),
            partial(census.lacking, kind=kind, needed=needed),
        )
        for kind, structure, needed in (
            ("A", "two allies and an opponent", census.has_two_allies_and_an_opponent),
            ("B", "an ally with an opponent not its own", census.has_ally_with_its_own_opponent),
            ("C", "an ally and an opponent", census.has_ally_and_opponent),
        )
    ),
    Claim(
        "§3.2",
        "Type C networks with an intermittent agent in an unbalanced triad",
        "all but one of 11",
        about(10 / 11),
        census.type_c_in_triads,
    ),
)

APPENDIX_CLAIMS = (
    Claim(
        "App. A",
        "Runs in which a lone learner misses the true bias",
        "none",
        Never(enough=100),
        lambda results: rate(results.cell(UNMIXED, LONE_LEARNER)["share_correct"] < 1),
    ),
    Claim(
        "Fig. 9",
        "With a die, two allies both settle",
        "in its one run",
        MOST,
        partial(die.all_settle, cell=DIE_ALLIES),
    ),
    Claim(
        "Fig. 9",
        "With a die, two opponents both settle",
        "in its one run",
        MOST,
        partial(die.all_settle, cell=DIE_OPPONENTS),
    ),
    Claim(
        "Fig. 9",
        "The allies' published learning time is typical (our runs that settle sooner)",
        "2,841",
        _TYPICAL,
        partial(die.settled_sooner, cell=DIE_ALLIES, published=2841),
    ),
    Claim(
        "Fig. 9",
        "The opponents' published learning time is typical (our runs that settle sooner)",
        "3,508",
        _TYPICAL,
        partial(die.settled_sooner, cell=DIE_OPPONENTS, published=3508),
    ),
    Claim(
        "Fig. 9",
        "The opponent who is wrong settles first",
        "often",
        MOST,
        die.wrong_one_settles_first,
    ),
    Claim(
        "Fig. 9",
        "Runs with a die in which all of the unbalanced triad settle",
        "not in its one run",
        below(0.5),
        partial(die.all_settle, cell=DIE_TRIAD),
    ),
)

FIVE_AGENT_CLAIMS = (
    Claim(
        "ours",
        "Five agents have more intermittent runs with no Type A, B or C agent than four",
        NOT_PUBLISHED,
        POSITIVE,
        lambda results: census.untyped_share(results, 5).minus(census.untyped_share(results, 4)),
        unit="points",
    ),
    Claim(
        "ours",
        "Some of those are a new kind: most eras fit no type, and they last to 10⁶ steps",
        NOT_PUBLISHED,
        above(0.05, near=0.01),
        new_types.lasting_and_unexplained,
    ),
)
