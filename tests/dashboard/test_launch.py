import subprocess
import sys
import threading

import pytest

from dashboard import launch, warming
from dashboard.address import read_address
from dashboard.lessons import with_lesson
from dashboard.plan import make_plan
from models.catalog import SHIPPED
from tests.dashboard.browsing import PATIENCE_SECONDS, PROJECT


def test_other_commands_go_to_the_sweep_runner(monkeypatch):
    monkeypatch.setattr("experiments.cli._sweep", lambda given: given.experiment)
    assert launch.main(["sweep", "election"]) == "election"


def test_serve_stays_on_this_machine_by_default(monkeypatch):
    monkeypatch.setenv("HOST", "0.0.0.0")  # which Solara would otherwise obey
    monkeypatch.setattr(launch, "_run_solara", lambda arguments: arguments)
    assert {"--host=localhost", "--production", "--no-check-version"} <= set(launch.main(["serve"]))


def test_a_bad_port_is_refused(capsys):
    with pytest.raises(SystemExit):
        launch.main(["serve", "--port", "70000"])
    assert "0 to 65535" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["absent.py", "elections", "README.md"])
def test_what_is_no_models_file_is_refused(capsys, name):
    assert launch.main(["serve", name]) == 2
    assert f"{name} is not a model's file" in capsys.readouterr().err


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "dashboard.launch", "serve", "--help"]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=True)
    assert "--port" in done.stdout
    assert not [name for name in ("numba", "mesa", "solara") if name in done.stderr]


def test_warming_asks_for_every_model_and_only_for_set_ups_that_exist(monkeypatch, caplog):
    plans = [make_plan(with_lesson(read_address(each)), {}) for each in warming._addresses()]
    assert {plan.name for plan in plans} == set(SHIPPED)
    monkeypatch.setattr(warming, "_addresses", lambda: ["model=pavlov"])
    monkeypatch.setattr(warming, "is_done", threading.Event())
    monkeypatch.setattr("gc.freeze", lambda: None)  # which would outlast the test
    monkeypatch.delenv(warming.SWITCH, raising=False)
    warming.start()
    assert warming.is_done.wait(PATIENCE_SECONDS)
    assert "failed" not in caplog.text
