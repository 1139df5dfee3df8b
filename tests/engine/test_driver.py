"""What happens round compiled code: refusals, errors, patches and interruptions."""

import copy
import os
import pickle
import signal
import threading
import traceback

import numpy as np
import pytest

from engine.driver import NotCompiled
from tests.engine.harness import GRAPH, agree, load, program, town

DRIVERS = pytest.mark.parametrize("compiled", [True, False])
COUNTING = program(
    "self.n = 0",
    "self.n += self.gain()",
    top="GAIN, TABLE, BY_STATE = 1, [0], {'a': 0}",
    agent="bonus = 0\ndef gain(self):\n    return GAIN + TABLE[0] + BY_STATE['a'] + self.bonus",
)


def line_of(text, words):
    return next(number for number, line in enumerate(text.splitlines(), 1) if words in line)


@pytest.mark.parametrize(
    ("line", "construct"),
    [
        ("print(end='')", "a call to print"),
        ("self.n += int(np.random.random())", "a draw that is not from self.random"),
        ("self.n += len({self.index: 1})", "a dict"),
        ("self.n += len(list(set(['a', 'b'])))", "a set, whose order differs"),
        ("self.n += len(f'{self.n}')", "an f-string"),
        ("self.past.append(self.n)", "past, which holds a Python object"),
        ("self.n += self.index and self.model.agents[0].act() is None", "act, which calls itself"),
        ("self.mixed = 'text' if self.index else 1", "either text or"),
    ],
)
def test_what_does_not_compile_runs_in_python_and_is_named(line, construct, caplog):
    text = program(
        "self.n = index" + "\nself.past = []" * ("past" in line),
        f"self.n += self.random.randint(0, 9)\n{line}",
    )
    model = agree(text, compiled=None)
    place = f"line {line_of(text, line)}: "
    assert not model.compiled
    assert any(place in each and construct in each for each in caplog.messages)
    assert len(set(caplog.messages)) == len(caplog.messages)
    with pytest.raises(NotCompiled, match="does not compile"):
        town(text, compiled=True)


def test_python_gives_the_order_of_a_set_of_large_numbers():
    text = program("self.n = index", "self.n = list(set([9, 2, 16]))[0]")
    model = agree(text, compiled=None)
    assert model._driver.replays == model.steps


def test_other_phases_stay_compiled_beside_one_that_is_not():
    text = program(
        "self.x = self.random.random()",
        "self.x += sum(other.x for other in self.neighbors) / 9",
        """
        self.agents.shuffle_do("act")
        self.notes[self.steps] = self.agents[0].x
        self.agents[1].x = 0.5
        """,
        prepare="self.notes = {}",
    )
    agree(text, compiled=None)
    model = town(text)
    model.run(3)
    assert set(model._population._objects) == {0, 1}  # Python has met no other agent


def test_a_whole_number_that_outgrows_64_bits_goes_on_in_python():
    model = agree(program("self.n = index", "self.n = self.n * 10**6 + 1"), steps=6, compiled=None)
    assert model.agents[7].n > 10**36
    assert "64 bits" in model.why_not_compiled


FAILURES = {
    "self.row[self.index]": IndexError,
    "1 / (self.index - 7)": ZeroDivisionError,
    "self.neighbors[0].x": IndexError,
    "self.friend.x": AttributeError,
    "math.log(6 - self.index)": ValueError,
    "self.link(self)": ValueError,
    "self.refuse()": KeyError,
}


@pytest.fixture(scope="module")
def failing():
    """Each step changes all that can be changed, and the third fails late in its phase."""
    choices = [f"    if self.model.way == {way}: {each}" for way, each in enumerate(FAILURES)]
    act = """\
self.x += self.random.random() + self.model.rng.random()
self.row[0] += 1
self.model.shared[1] += 1
self.model.total += 1
if self.index == 1:
    self.link(self.model.agents[2 + self.model.steps], -1)
if self.model.steps == 3 and self.index == 7:
"""
    return program(
        "self.x, self.row, self.friend = 0, np.zeros(3), None if index else self",
        act + "\n".join(choices),
        prepare="self.shared, self.total = np.zeros(2), 0",
        agent="def refuse(self):\n    raise KeyError(f'not {self.index}')",
        model="way = parameter(0, 'How it fails')",
    )


def everything(model):
    agents = [(a.x, a.row.tolist(), [b.index for b in a.neighbors]) for a in model.agents]
    streams = model.random.getstate(), model.rng.bit_generator.state
    return agents, streams, model.steps, model.total, model.shared.tolist()


@DRIVERS
@pytest.mark.parametrize(("way", "line"), list(enumerate(FAILURES)))
def test_an_error_is_pythons_and_undoes_its_step(failing, way, line, compiled):
    model, before = (town(failing, way=way, compiled=compiled) for _ in range(2))
    before.run(2)
    with pytest.raises(FAILURES[line]) as caught:
        model.run(5)
    frames = traceback.extract_tb(caught.value.__traceback__)
    assert any(frame.lineno == line_of(failing, line) and frame.name == "act" for frame in frames)
    assert everything(model) == everything(before)


@pytest.mark.parametrize(
    "line",
    [
        "self.row[10**12] = 1",
        "self.row[-4] = 1",
        "self.x = self.model.agents[8].x",
        "self.x = np.zeros(self.index - 5).size",
        "self.row += np.zeros(4)",
        "self.x = max(p.x for p in self.neighbors)",
        "self.x = self.random.choice(self.neighbors).x",
        "if self.index < 3: late = 1\nself.x = late",
        "if self.index < 3: self.late = 1\nself.x = self.late",
    ],
)
def test_no_line_reaches_memory_that_is_not_its_own(line):
    model = agree(program("self.x, self.row = 0.0, np.zeros(3)", line), may_raise=True)
    assert model.steps == 0


@DRIVERS
def test_globals_and_patches_hold_from_the_next_step(compiled):
    loaded = load(COUNTING)
    model = loaded.Town(network=GRAPH, compiled=compiled)

    def next_gain():
        before = model.agents[3].n
        model.step()
        return model.agents[3].n - before

    assert next_gain() == 1
    loaded.globals["GAIN"] = 0.5
    assert next_gain() == 0.5
    loaded.TABLE[0] = 10
    assert next_gain() == 10.5
    loaded.BY_STATE["a"] = 100
    assert next_gain() == 110.5
    loaded.Person.bonus = 1000
    assert next_gain() == 1110.5
    model.agents[3].bonus = 2000
    assert next_gain() == 2110.5
    loaded.Person.gain = lambda self: 7
    assert next_gain() == 7


def test_a_method_given_to_one_agent_or_to_one_model_takes_effect():
    text = program("self.n = 0", "self.n += self.gain() + self.model.gain()")
    loaded = load(text)
    loaded.Person.gain = lambda self: 1
    loaded.Town.gain = lambda self: 10
    model = loaded.Town(network=GRAPH)
    model.step()
    model.gain = lambda: 20
    model.step()
    model.agents[2].gain = lambda: 2
    model.step()
    assert model.agents.get("n")[1:3] == [53, 54]


def test_a_class_with_no_source_runs_in_python():
    names = load(COUNTING).globals
    exec("def gain(self):\n    return 5", names)
    names["Person"].gain = names["gain"]
    model = names["Town"](network=GRAPH)
    model.run(2)
    assert model.agents[0].n == 10
    assert "source is missing" in model.why_not_compiled


def test_a_file_edited_after_its_import_runs_as_it_was_imported(tmp_path):
    path, names = tmp_path / "mine.py", load("").globals
    path.write_text(COUNTING)
    exec(compile(COUNTING, str(path), "exec"), names)
    path.write_text(COUNTING.replace("self.n += ", "self.n -= "))
    model = names["Town"](network=GRAPH, compiled=True)
    model.run(2)
    assert model.agents[0].n == 2


@DRIVERS
def test_objects_and_compiled_code_see_each_others_writes(compiled):
    text = program("self.n, self.row = 0, np.zeros(2)", "self.n += 1\nself.row += self.n")
    model = town(text, compiled=compiled)
    agent = model.agents[0]
    agent.n, agent.row[1] = 10, 100
    earlier = agent.row
    model.step()
    assert (agent.n, agent.row.tolist(), earlier.tolist()) == (11, [11, 111], [0, 100])
    with pytest.raises(ValueError, match="read-only"):  # the edit could reach nobody
        earlier[0] = 1


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send itself Ctrl-C")
@pytest.mark.parametrize(
    "act",
    [
        "self.n += 1",
        "self.n += 1\nwhile self.model.steps == 3 and self.random.random() < 2: pass",
    ],
)
def test_ctrl_c_stops_a_run_at_a_whole_step(act):
    model = town(program("self.n = 0", act), max_steps=10**9, compiled=True, collect_every=0)
    model.step()
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        model.run()
    assert set(model.agents.get("n")) == {model.steps}


def test_a_copy_goes_on_as_the_original_does_and_apart_from_it():
    text = program(
        "self.x, self.friend = self.random.random(), self",
        "self.friend = self.random.choice(self.model.agents)\nself.x += self.friend.x",
    )
    model = town(text)
    model.run(2)
    model.agents[0].neighbors[0].friend  # noqa: B018 (objects that refer to one another)
    twin = copy.deepcopy(model)
    twin.run(2)
    assert twin.agents.get("x") != model.agents.get("x")
    model.run(2)
    assert twin.agents.get("x") == model.agents.get("x")
    assert twin.agents[0].friend.model is twin
    assert pickle.loads(pickle.dumps(model.random)).random() == model.random.random()


def test_models_in_several_threads_do_not_meet():
    text = program("self.x = 0.0", "self.x = np.mean([self.random.random() for _ in range(50)])")
    cls = load(text).Town
    alone, *together = (
        cls(network=GRAPH, rng=1, max_steps=5000, collect_every=0) for _ in range(4)
    )
    alone.run()
    threads = [threading.Thread(target=model.run) for model in together]
    for each in threads:
        each.start()
    for each in threads:
        each.join()
    for model in together:
        assert np.array_equal(model.values_of("x"), alone.values_of("x"))
