"""Random agent programs. They may well divide by zero, index too far or outgrow 64 bits."""

import random

from tests.engine.harness import program

START = """
self.x, self.y, self.n = self.random.uniform(-2, 2), 0, index - 3
self.flag, self.state, self.friend = index % 3 == 0, "a", None
self.row = np.array([0.5, index, self.random.random()])
"""
PREPARE = "self.level, self.count, self.shared = 0.5, 2, np.arange(3) / 4"

# What may stand for each kind. A capital in braces is a smaller part of that kind.
FORMS = {
    "F": """{A}.x; {A}.y; self.model.level; 0.25; self.random.random(); {R}[{I} % 3] ||
        ({F} + {F}); ({F} - {I}); ({F} * {F}); ({F} / (1 + abs({F}))); ({F} if {B} else {F}); -{F}
        min({F}, {F}); max({F}, 0.0); math.tanh({F}); {R}.sum(); {R}.max(); self.helper({A}, {F})
        sum({F@} for @ in {L}); max(({F@} for @ in {L}), default=0.5); ({I} / 4); ({F} % 1.5)
        ({F} or {F}); self.random.gauss({F}, 1)
        sum(link.weight * link.sign for link in {A}.links)""",
    "I": """{A}.n; {A}.index; self.model.count; 3; -2; self.model.steps
    self.random.randint(0, 4) ||
        ({I} + {I}); ({I} - {B}); ({I} * {I} % 17); ({I} // 3); ({I} % -5); len({L})
        round(math.tanh({F}) * 5)
        sum({B@} for @ in {L}); ({I} if {B} else {I}); ({I} and {I}); abs({I}); max({I}, {I})
        self.bump()""",
    "B": """{A}.flag; ({A}.state == "a"); ({A}.friend is None); (self.random.random() < 0.5) ||
        ({F} < {F}); ({I} == {I}); (0 <= {I} < {F}); (not {B}); ({B} and {B}); ({B} or {B})
        ({A} is {A})
        any({B@} for @ in {L}); all([{B@} for @ in {L}]); ({A} in {L}); {A}.is_linked({A})
        bool({L})""",
    "A": """self; self; (self.friend or self); self.random.choice(self.model.agents) ||
        self.model.agents[{I} % 8]; ({A} if {B} else {A}); self.random.choice([self, *{L}])
        min({L}, key=lambda @: {F@}, default=self); ({A}.friend or {A})""",
    "L": """{A}.neighbors; self.neighbors ||
        [@ for @ in {L} if {B@}]; sorted({L}, key=lambda @: {I@}); {L}[:{I}]; ({L} + [{A}])
        [link.other for link in {A}.links if link.sign > 0]; ({L} if {B} else {L})""",
    "R": """{A}.row; self.model.shared ||
        ({R} * {F}); ({R} + {R}); np.minimum({R}, {F}); {R}.copy(); np.array([{F}, {F}, 1.0])
        ({R} if {B} else {R}); np.where({R} > {F}, {R}, 0.0); self.renew()""",
}
ACTS = """{W}.x = {F}; {W}.y += {F}; {W}.n = {I}; {W}.n -= {B}; {W}.flag = {B}; {W}.friend = {A}
    {W}.friend = None; {W}.state = "b" if {B} else "a"; {W}.row = {R}; self.model.level = {F}
    self.model.count += {I}; self.model.shared = {R}; self.x, {W}.y = {F}, self.x
    self.helper({A}, {F})"""
EDITS = "{W}.row[{I} % 3] = {F}; self.model.shared[0] += {F}; self.row *= 0.5"
RELINKS = "self.toggle({A}); self.toggle({A})"
FAULTS = """self.x = {F} / {I}; self.friend.n = {I}; self.y = {R}[{I}]
    self.n = self.n * 10**9 + {I}
    self.friend = {L}[0]; self.x = math.sqrt({F})"""
HELPERS = """
def helper(self, other, amount):
    other.y = other.y / 2 + math.tanh(amount)
    return self.y

def bump(self):
    self.n = self.n % 50 + 1
    return self.n

def renew(self):
    old = self.row
    self.row = old / 2 + 1
    return old

def toggle(self, other):
    if self.is_linked(other):
        self.unlink(other)
    elif other is not self:
        self.link(other, -1, 0.5)
"""


def _options(text):
    return [each.strip() for line in text.splitlines() for each in line.split(";") if each.strip()]


class Writer:
    def __init__(self, seed):
        self.random, self.names, self.made = random.Random(seed), {kind: [] for kind in FORMS}, 0
        self.how = self.random.choice(["do", "shuffle_do", "do_together"])
        # A plain object cannot tell when its array is edited, and so could not hold an edit back.
        extras = [RELINKS, FAULTS, *[EDITS] * (self.how != "do_together")]
        self.acts, self.takes_risks = _options(ACTS), False
        for extra in extras:
            self.acts += _options(extra) * (self.random.random() < 0.4)

    def new_name(self):
        self.made += 1
        return f"v{self.made}"

    def expression(self, kind, depth):
        leaves, branches = map(_options, FORMS[kind].split("||"))
        is_leaf = self.random.random() > 0.35 * depth
        if is_leaf and self.names[kind] and self.random.random() < 0.6:
            return self.random.choice(self.names[kind])
        return self.filled(self.random.choice(leaves if is_leaf else branches), depth - 1)

    def filled(self, form, depth):
        name, text = self.new_name(), ""
        for place, piece in enumerate(form.replace("}", "{").split("{")):
            if place % 2 == 0:
                text += piece.replace("@", name)
            elif piece == "W":
                text += self.random.choice(["self", self.expression("A", depth - 1)])
            else:
                self.names["A"] += [name] * ("@" in piece)
                text += self.expression(piece[0], depth)
                self.names["A"] = [each for each in self.names["A"] if each != name]
        return text

    def block(self, count, depth, in_loop=False):
        outer = {kind: list(names) for kind, names in self.names.items()}
        lines = [line for _ in range(count) for line in self.statement(depth, in_loop)]
        self.names = outer
        return lines

    def statement(self, depth, in_loop):
        def body(is_loop):
            return [f"    {line}" for line in self.block(2, depth - 1, is_loop)]

        draw = self.random.random()
        if draw < 0.3:
            kind = self.random.choice("FIBALRR")
            value, known = self.expression(kind, 2), self.names[kind]
            name = self.random.choice(known) if known and draw < 0.12 else self.new_name()
            known.append(name)
            return [f"{name} = {value}"]
        if depth and draw < 0.42:
            return [self.filled("if {B}:", 2), *body(in_loop), "else:", *body(in_loop)]
        if depth and draw < 0.54:
            header = f"for {(name := self.new_name())} in {self.expression('L', 1)}:"
            self.names["A"].append(name)
            lines = [header, *body(True)]
            self.names["A"].remove(name)
            return lines
        if draw < 0.58:
            way_out = self.random.choice(["break", "continue"]) if in_loop else "return"
            return [self.filled("if {B} and {B}:", 1), f"    {way_out}"]
        act = self.random.choice(self.acts)
        self.takes_risks |= act in _options(FAULTS)
        return [self.filled(act, 2)]


def generated(seed):
    """The program's text, and whether it has a line that may go wrong."""
    writer = Writer(seed)
    act = "\n".join(writer.block(6, 2))
    text = program(START, act, f'self.agents.{writer.how}("act")', PREPARE, agent=HELPERS)
    return text, writer.takes_risks
