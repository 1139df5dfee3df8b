"""Everything that the manual says compiles gives what Python gives."""

import pytest

from tests.engine.harness import agree, program

TOP = """
import statistics
from collections import Counter
from enum import Enum
from typing import NamedTuple

RATE, LIMIT, TABLE, NAMES = 0.3, 4, [0.5, 0.25, 2.0], ("ill", "well")
PAYOFF, SQUARE = {"ill": -1, "well": 2.5}, [[1, 2], [3, 4]]
WEIGHTS = np.array([0.2, 0.3, 0.5])

class Mood(Enum):
    CALM = 1
    CROSS = 2

class Pair(NamedTuple):
    low: float
    high: float

def scaled(value, by=2, *, plus=0.5):
    return value * by + plus
"""
START = """
self.x, self.y = self.random.uniform(-3, 3), self.random.random() + 0.1
self.n, self.m = self.random.randint(-9, 9), self.random.randint(1, 5)
self.flag = index % 2 == 0
self.state = "ill" if index % 3 else "well"
self.mood = Mood.CALM if index % 3 else Mood.CROSS
self.partner = self.neighbors[0] if self.neighbors else None
self.maybe = None if index % 2 else index
self.row = np.array([self.x, self.y, self.random.random()])
self.counts = np.array([index, 2, self.m])
self.square = np.ones((3, 3)) * self.x
self.square[1, 2] = self.y
"""
OPENING = """
x, y, n, m, flag, row, counts = self.x, self.y, self.n, self.m, self.flag, self.row, self.counts
peers, everyone, square = self.neighbors, self.model.agents, self.square
"""

EXACT = {
    "arithmetic": """
        x + n; n - m; n * m; n / m; n // m; n % m; x // y; x % y; n // -m; n % -m; -x; -n; +flag
        x ** 2; x ** 3; y ** x; n ** m; m ** -1; 2 ** m; flag + flag; flag * x; ~n; -flag
        n & m; n | m; n ^ m; n << m; n >> m; flag & (n > 0); flag ^ True; 7 // 2; 1 / 3
        abs(x); abs(n); round(x); round(n / 2); int(x); float(n); bool(n); pow(y, 2)
        divmod(n, m)[1]
        min(x, n); max(x, y, n); min(n, m); RATE * LIMIT; scaled(x); scaled(n, plus=1)
        scaled(x, by=y)
        round(x, 2); round(y * 100, 1); round(n / 8, 2); round(n * 0.005, 2); round(row[0], 3)
    """,
    "math": """
        math.exp(x); math.log(y); math.log(y, 2); math.sqrt(y); math.tanh(x); math.sin(x)
        math.floor(x); math.ceil(x); math.trunc(x); math.copysign(y, x); math.fabs(n); math.pi * x
        math.isnan(x); math.isfinite(math.inf * x); math.log1p(y); math.atan2(x, y); math.erf(x)
        math.pow(y, x); math.fmod(x, y); float("inf") > x; math.isclose(x, x + 1e-12)
        math.isclose(x, y)
    """,
    "tests": """
        x < y; 0 < n <= m; n == m; n != x; not n; not peers; x > 0 and n; n or m; flag or x
        x if flag else n; n in (1, 2, 3); n not in [0, 4]; n in range(3); y in TABLE
        (n, x) < (m, y)
        self.state == "ill"; self.state in NAMES; self.state in {"well", "dead"}
        self.state != "gone"
        "a" if flag else "b"; PAYOFF[self.state]; PAYOFF.get(self.state, 0); self.state in PAYOFF
        self.mood is Mood.CALM; self.mood == Mood.CROSS; Mood.CALM if flag else Mood.CROSS
        self.partner is None; bool(self.partner); self.partner or self; self.partner == self
        self.maybe is None; self.maybe or 5; self.maybe == 0; self.maybe; None if flag else x
        self.partner is not None and self.partner.x > 0; isinstance(self.partner, Person)
        self in peers; everyone[0] in peers; self.is_linked(everyone[0]); (z := x * 2) + z
        self.mood.value; self.unique_id
    """,
    "sequences": """
        len(peers); len(everyone); len(self.links); TABLE[m % 3]; TABLE[-1]; SQUARE[flag][m % 2]
        sum(p.x for p in peers); sum([p.n for p in peers]); sum(p.flag for p in peers)
        sum(TABLE, x)
        sum(p.x for p in peers if p.flag if p.n); sum(q.x for p in peers for q in p.neighbors)
        any(p.flag for p in peers); all(p.x > 0 for p in peers); all(counts)
        max((p.x for p in peers), default=0); min(peers, key=lambda p: p.x, default=None)
        max(everyone, key=lambda p: (p.m, -p.index)); min(TABLE); max(range(m)); max(1, n, key=abs)
        sum(i * p.x for i, p in enumerate(peers, 1)); sum(a * b for a, b in zip(TABLE, row))
        sum(link.sign * link.weight * link.other.x for link in self.links); sum(range(n, m, 2))
        sum(range(m, n, -3)); [p.x for p in everyone][-2]; len([p for p in peers if p.x > x])
        sum(map(abs, row)); list(reversed(TABLE))[0]; Pair(x, y).high;
        next((p for p in peers if p.flag), None); next(p.x for p in everyone if p.index >= m)
        math.prod(p.x for p in peers); Pair(high=x, low=y)[0]
    """,
    "lists": """
        sorted(p.x for p in everyone)[2]; sorted(everyone, key=lambda p: p.m, reverse=True)[3]
        sum(TABLE[1:]); sum(TABLE[:n]); len(peers[n:m]); TABLE[::-1][0]; (TABLE + [x])[3]
        sum([x] * m); [x, *TABLE][1]; len([self, *peers]); [p.m for p in everyone].count(m)
        list(everyone).index(self); [(p.x, p) for p in everyone][2][1]; sum(everyone.get("x"))
        len(everyone.select(lambda p: p.flag)); sum(len(p.neighbors) for p in everyone[2:5])
        max([(p.m, p.index) for p in everyone])[1]; sum(PAYOFF.values()); len(PAYOFF)
        max(PAYOFF, key=lambda key: PAYOFF[key]); sum(v for k, v in PAYOFF.items() if k != 'ill')
    """,
    "tallies": """
        (tally := Counter(p.m for p in everyone))[m]; tally[9]; len(tally); m in tally
        list(tally)[1]
        tally.most_common(1)[0][0]; tally.most_common()[-1][0]; len(tally.most_common(n))
        max(tally, key=tally.get); tally.get(n); tally.get(n, 0.5); max(tally.values())
        sum(a * b for a, b in tally.items()); statistics.mode(p.state for p in everyone)
        Counter(p.partner for p in everyone).most_common(2)[1][0]; Counter(counts)[2]
        len({p.mood for p in peers}); bool({p.n for p in peers}); n in {p.maybe for p in everyone}
        sorted(set(everyone.get("n")))[1]; list({p.flag for p in everyone})[0]
        max(set(ms := [p.m + 2 for p in everyone]), key=ms.count); len(set(range(-50, 5000, m)))
        len(wide := Counter(k * k % 211 - 99 for k in range(300))); None in {p.maybe for p in peers}
        sum(k * wide[k] for k in range(-120, 120)); self in set(peers); Counter(peers)[everyone[0]]
    """,
    "random": """
        self.random.random(); self.random.uniform(x, 4); self.random.gauss(x, y)
        self.random.gauss()
        self.random.randint(1, m); self.random.randrange(m); self.random.randrange(20, n, -3)
        self.random.choice(everyone); self.random.choice(TABLE); self.random.choice(NAMES)
        self.random.choice([-1, 1]); self.random.choice(range(2, 9)); self.random.choice(row)
        self.random.choices(everyone, weights=[p.y for p in everyone])[0]
        sum(self.random.choices(TABLE, k=m)); self.random.choices(NAMES, (1, 3))[0]
        self.random.sample(everyone, 2)[1]; sum(self.random.sample(range(6), m))
        self.random.expovariate(y); self.random.normalvariate(x, y)
        self.random.betavariate(m, y)
    """,
    "generator": """
        self.model.rng.random(); self.model.rng.normal(x, y); self.model.rng.uniform(high=y)
        self.model.rng.integers(m); self.model.rng.integers(n, 20); self.model.rng.choice(row)
        self.model.rng.random(3); self.model.rng.normal(size=2); self.model.rng.poisson(y)
        self.model.rng.exponential(y); self.model.rng.beta(y, m); self.model.rng.choice(m)
    """,
    "arrays": """
        row * x + counts; row / y; -row; row ** 2; counts * m; counts / 2; counts // 2; row > 0
        1 - row; abs(row); (row > 0) & (counts > 1); ~(row > 0); row[-1]; row[1:]; row[::-1]
        square[1]; square[1, 2]; square[:, 2]; square * 2; row.size; square.shape[0]; len(square)
        row[row > 0].sum(); row[counts % 3]; np.where(row > 0, row, 0); np.clip(row, -1, 0.5)
        np.clip(x, 0, 1); np.maximum(row, y); np.minimum(counts, m); np.sign(row); np.sqrt(abs(row))
        np.zeros(3); np.ones(2, int); np.full(2, x); np.zeros_like(row); np.arange(4); row.copy()
        np.linspace(0, y, 4); counts.astype(float); np.array(TABLE); np.asarray([n, m])
        WEIGHTS * row
        np.floor(row); np.round(row); np.round(row, 1); np.isnan(row); np.array_equal(row, WEIGHTS)
        np.roll(counts, n)
    """,
    "reductions": """
        row.sum(); counts.sum(); (row > 0).sum(); row.mean(); row.max(); counts.min(); row.argmax()
        np.argmin(row); row.std(); np.var(counts); row.prod(); (row > 0).any(); np.all(row > 0)
        np.cumsum(row); np.diff(row); np.sort(row); np.median(row); np.ptp(row); square.sum()
        square.sum(axis=0); square.mean(axis=1); np.count_nonzero(counts); np.bincount(counts)[2]
        np.mean([p.x for p in everyone]); np.average(row, weights=WEIGHTS); np.argsort(row)
        np.mean([p.row for p in everyone], axis=0); np.sum(np.arange(300) * x); counts @ counts
        sum(p.row for p in everyone)
    """,
}
# NumPy does these in its own way, which may differ in the last digit.
CLOSE = """
    np.exp(row); np.log(abs(row)); np.tanh(x); row @ WEIGHTS; np.dot(row, row); square @ row
    row @ square; np.linalg.norm(row); abs(row) ** y; np.hypot(x, y); math.hypot(x, y)
"""


def evaluating(table):
    expressions = [each.strip() for line in table.splitlines() for each in line.split(";")]
    lines = [f"self.r{place} = {each}" for place, each in enumerate(filter(None, expressions))]
    return program(START, OPENING + "\n".join(lines), top=TOP)


@pytest.mark.parametrize("family", EXACT)
def test_expressions_give_pythons_bits(family):
    for seed in range(3):
        agree(evaluating(EXACT[family]), steps=1, seed=seed)


def test_numpys_functions_agree_to_the_last_digits():
    agree(evaluating(CLOSE), steps=1, close=True)
