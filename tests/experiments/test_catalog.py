"""Finding a model from its name, its class or its file."""

import re
from pathlib import Path

import pytest

import agents
import models
from models.catalog import SHIPPED, find_model
from models.user_files import LoadError, find_class

ONE = "from models import OpinionModel\nclass One(OpinionModel):\n    max_steps = 3\n"


def length_of(found):
    return found.model.max_steps.default


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_model_has_one_name_however_it_is_given(name):
    found = find_model(name)
    assert found.name == name
    assert find_model(found.model) == found == find_model(f"models:{found.model.__name__}")


@pytest.mark.parametrize("file", ["one.py", "models.py", "agents.py", "json.py", "my v2.1/a.b.py"])
def test_a_file_may_have_any_name_and_hides_nothing(lab, file):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(f"import json, agents\njson.dumps(agents.State.name)\n{ONE}")
    found = find_model(file)
    assert (found.name, length_of(found)) == ("One", 3)
    assert found == find_model(Path(file).absolute()) == find_model(f"{file}:One")
    assert (__import__("models"), __import__("agents")) == (models, agents)


def test_a_subclass_of_a_shipped_model_is_the_files_model(lab):
    Path("short.py").write_text(
        "from models import PavlovModel\nclass Short(PavlovModel):\n    max_steps = 2\n"
    )
    assert length_of(find_model("short.py")) == 2


@pytest.mark.parametrize(("sibling", "prefix"), [("lengths", ""), ("agents", ".")])
def test_an_edit_to_a_file_or_its_sibling_takes_effect_at_once(lab, sibling, prefix):
    Path(f"{sibling}.py").write_text("LENGTH = 4")
    Path("one.py").write_text(
        f"from {prefix}{sibling} import LENGTH\n{ONE} * LENGTH".replace("\n *", " *")
    )
    first = find_model("one.py")
    assert length_of(first) == 12
    assert find_model("one.py") == first != find_model("one.py", afresh=True)
    Path(f"{sibling}.py").write_text("LENGTH = 5")
    assert length_of(find_model("one.py")) == 15
    Path("one.py").write_text(ONE)
    assert length_of(find_model("one.py")) == 3


def test_two_folders_keep_their_own_siblings(lab):
    for length in "12":
        Path(length).mkdir()
        Path(length, "lengths.py").write_text(f"LENGTH = {length}")
        Path(length, "one.py").write_text(f"import lengths\n{ONE.replace('3', 'lengths.LENGTH')}")
    assert [length_of(find_model(f"{length}/one.py")) for length in "121"] == [1, 2, 1]


def test_a_file_that_imports_the_models_file_gets_the_same_classes(lab):
    Path("one.py").write_text(ONE)
    Path("more.py").write_text("from one import One\nclass Two(One): pass")
    model = find_model("one.py").model
    assert find_class("more:Two").__base__ is model


@pytest.mark.parametrize(
    ("text", "given", "message"),
    [
        ("", "other.py", "there is no file other.py"),
        ("", "degrot", "Did you mean 'degroot'"),
        ("", dict, "dict is not a model"),
        ("from models import PavlovModel", "one.py", "one.py defines no model"),
        (f"{ONE}class Two(One): pass", "one.py", "Choose one.py:One or one.py:Two"),
        (ONE, "one.py:Other", "has no class 'Other'. It has One"),
        (f"{ONE}\n1 / 0", "one.py", "one.py, line 5: ZeroDivisionError"),
        (f"{ONE}def f(:", "one.py", "one.py, line 4: SyntaxError"),
        (ONE.replace("3", "0"), "one.py", "line 2: ParameterError: max_steps=0 is not allowed"),
        ("raise SystemExit(2)", "one.py", "line 1: SystemExit"),
        ("import dogs\ndogs.Unlucky(1)", "one.py", "one.py, line 2: TypeError"),
        ("from agents import Talker", "one.py", "write: from .agents import"),
    ],
)
def test_mistakes(lab, text, given, message):
    Path("one.py").write_text(text)
    Path("agents.py").touch()
    with pytest.raises(LoadError, match=re.escape(message)):
        find_model(given)
