"""Written programs, most of them built round a way in which a translation could go wrong."""

import networkx as nx
import pytest

from tests.engine.harness import agree, program, town

OPINION = "self.opinion = self.random.random()"
ROW = "self.row = np.array([index, 1.0, self.random.random()])"

PROGRAMS = {
    "writing to another agent": program(
        OPINION,
        """
        if not self.neighbors:
            return
        other = self.random.choice(self.neighbors)
        gap = other.opinion - self.opinion
        self.opinion += gap / 2
        other.opinion -= gap / 2
        """,
        'self.agents.shuffle_do("act")',
    ),
    "a Counter outlives the call and the loop that made it": program(
        "self.n = index % 3",
        """
        widest = self.votes()
        for other in self.neighbors:
            if len(theirs := other.votes()) > len(widest):
                widest = theirs
        later = [99 for _ in self.model.agents]
        self.n = (later[0] + sum(party * count for party, count in widest.items())) % 5
        """,
        top="from collections import Counter",
        agent="def votes(self):\n    return Counter(other.n for other in self.neighbors)",
    ),
    "attributes and variables widen": program(
        "self.score, self.seen, self.friend, self.word = 0, False, None, None",
        """
        total = 0
        for other in self.neighbors:
            total += other.score / 2
        self.score += 0.5 + total
        self.seen += 1
        self.friend, self.word = self.model.agents[0], "met"
        self.model.tally += 0.25
        self.late = self.model.fresh = self.score
        """,
        prepare="self.tally = 0",
    ),
    "the first agent is true": program(
        "self.friend, self.has = model.agents[0] if index % 2 else None, 0",
        "self.has += 1 if self.friend else 10\nif self.model.agents[0]: self.has += 100",
    ),
    "arguments are worked out once, in order": program(
        "self.sum = 0.0",
        step="""
        self.agents.do("hear", self.random.random() < 0.5, by=self.tick())
        self.agents.shuffle_do("hear", self.count, by=self.tick())
        self.mixed = self.count + self.tick() * self.count
        self.count += self.tick()
        self.pair[self.tick() % 2] = self.tick()
        """,
        prepare="self.count, self.pair = 0, np.zeros(2)",
        agent="def hear(self, news, by):\n    self.sum += news * by + self.model.tick()",
        model="def tick(self):\n    self.count += 1\n    return self.count",
    ),
    "an array that was put aside stays as it was": program(
        ROW,
        """
        old = self.row
        self.row = old * 2
        self.gain = (self.row - old).sum()
        self.row, self.former = self.row + 1, self.row
        shared = self.model.shared
        self.model.shared = shared + self.row
        self.seen = shared[0] + self.renewed()[0] + self.row[0]
        """,
        prepare="self.shared = np.zeros(3)",
        agent="""
        def renewed(self):
            old = self.row
            self.row = old + 1
            return old
        """,
    ),
    "edits in place reach every name of an array": program(
        ROW,
        """
        mine = self.row
        mine[0] += 1
        mine *= 1.5
        self.row[1:] = self.row[:2]
        self.row[self.row > 8] = 0
        bump(self.row)
        for other in self.neighbors:
            other.row[2] += 0.125
        self.model.table[self.index % 2, 1] += mine[0]
        self.model.counts[0] = 2.7
        spare = mine.copy()
        spare[0] = -1
        self.first = mine[0]
        """,
        prepare="self.table, self.counts = np.zeros((2, 2)), np.zeros(2, int)",
        top="def bump(array):\n    array[-1] += 1",
    ),
    "do_together holds back an agent's writes to itself": program(
        f"{OPINION}\n{ROW}\nself.pokes = 0",
        """
        self.opinion = (self.opinion + sum(p.opinion for p in self.neighbors)) / 3
        self.own = self.opinion
        for other in self.neighbors:
            self.row = self.row + other.row / 4
            if not self.index % 2 and other.index % 2:
                other.pokes += 1
        if not self.index % 2:
            self.pokes -= sum(other.pokes for other in self.neighbors)
        """,
        """
        self.agents.do_together("act")
        self.agents.select(lambda agent: agent.index > 2).do_together("act")
        """,
    ),
    "loops and their ways out": program(
        "self.found = self.turns = 0",
        """
        for tries in range(10):
            draw = self.random.random()
            if draw < 0.3:
                continue
            if draw > 0.8:
                break
            self.turns += tries
        self.found += tries
        left = self.index + 1
        while left != 1:
            left = left // 2 if left % 2 == 0 else 3 * left + 1
            self.turns += 1
        for other in self.neighbors:
            if other.turns > self.turns:
                self.found += 1000
                break
        else:
            self.found += 100
        a, b = 1, self.index
        a, b = b, a + b
        value = a
        self.number = value + b
        ...
        value = self
        self.itself = value
        """,
    ),
    "lists that grow": program(
        "self.reach = 0",
        """
        seen, waiting = [self], [self]
        while waiting:
            for other in waiting.pop().neighbors:
                if other not in seen and self.random.random() < 0.8:
                    seen.append(other)
                    waiting.append(other)
        seen += self.neighbors
        seen.extend(other for other in self.neighbors if other.index % 2)
        seen.append(seen.pop(0))
        seen.append(self)
        seen.remove(self)
        self.reach += len(seen)
        self.random.shuffle(seen)
        self.chosen = seen[0]
        sums = []
        for place in range(40):
            sums.append(sum(sums) / 4 + place)
        sums.sort(reverse=True)
        votes = [0] * 3
        for other in seen:
            votes[other.index % 3] += 0.5
        self.total = sums[1] + votes.index(max(votes))
        """,
    ),
    "links change": program(
        "self.met = 0",
        """
        for link in self.links:
            link.weight += 0.5
            if self.random.random() < 0.2:
                link.sign = -link.sign
        for other in self.neighbors:
            self.met += 1
            if self.random.random() < 0.3:
                self.unlink(other)
            stranger = self.random.choice(self.model.agents)
            if stranger is not self and not self.is_linked(stranger):
                self.link(stranger, weight=self.met)
        """,
        'self.agents.shuffle_do("act")',
    ),
    "inheritance, properties and class attributes": program(
        "self._level = 1.0\nif index % 2: self.boost = 5",
        "self.level += self.gain() + self.half(self.boost) + self.named(2) + nudge(self)",
        top="""
        class Keen:
            def gain(self):
                return 2 * super().gain()

        class Base(NodeAgent):
            def gain(self):
                return self.index

        class NodeAgent(Keen, Base):
            pass

        def adding(amount):
            return lambda agent: agent.index + amount

        nudge = adding(0.125)
        """,
        agent="""
        boost = 3

        @property
        def level(self):
            return self._level

        @level.setter
        def level(self, value):
            self._level = min(value, 30)

        @staticmethod
        def half(value):
            return value / 2

        @classmethod
        def named(cls, times):
            return cls.boost * times
        """,
    ),
    "states, and a model that stops itself": program(
        'self.state = "ill" if index == 0 else "well"',
        """
        match self.state:
            case "ill" if self.model.steps > 1:
                self.state = "immune"
            case "well" | "wary":
                if any(other.state == "ill" for other in self.neighbors):
                    self.state = "ill"
            case _:
                pass
        """,
        """
        self.agents.do_together("act")
        self.leader = max(self.agents, key=lambda agent: agent.state == "ill")
        self.phase = "late" if self.steps > 1 else "early"
        self.running = self.steps < 2
        """,
    ),
    "names that the generated code uses too": program(
        "self.top = self.size = self.w = self.größe = index",
        """
        w, view, _t1, unit, int64 = 1, 2, 3, 4, 5
        self.top += w + view + _t1 + unit + int64 + self.größe + self.model.size + self.model.fuel
        """,
        prepare="self.size, self.fuel = 100, 1000",
    ),
    "scratch memory grows": program(
        step="self.total = np.arange(3_000_000).sum() + self.random.random()"
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_means_what_it_does_on_plain_objects(name):
    for seed in range(3):
        agree(PROGRAMS[name], seed=seed)


def test_mesas_ways_to_the_neighbours_compile_whatever_the_nodes_are_called():
    act = """
    grid = self.model.grid
    nodes = grid.get_neighborhood(self.pos, include_center=True)
    self.around = sum(place * a.index for place, a in enumerate(grid.get_cell_list_contents(nodes)))
    self.beside = sum(a.index for a in grid.get_neighbors(self.pos))
    """
    graph = nx.path_graph(["ash", "birch", "cedar"])
    for compiled in True, False:
        model = town(program(act=act), network=graph, compiled=compiled)
        model.step()
        assert model.agents.get("around") == [0, 4, 2]
        assert model.agents.get("beside") == [1, 2, 1]
