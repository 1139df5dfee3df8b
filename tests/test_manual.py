"""The manual's code and commands run, its links lead somewhere, and its tables are current."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

from experiments.cli import main
from experiments.cli.arguments import build_parser
from experiments.replication import PAPERS
from tests.manual.parameter_tables import with_current_tables

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
# A second worker would only import and compile the same things again.
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT), "LOKY_MAX_CPU_COUNT": "1"}


def blocks(page, language):
    fences = re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page].read_text("utf-8"), re.S | re.M)
    return [code for named, code in fences if named in language]


def script_of(page):
    # A cluster's set-up cannot be run without a cluster.
    return "\n".join(code for code in blocks(page, ["python"]) if "dask_jobqueue" not in code)


def commands():
    text = "\n".join(code for page in PAGES for code in blocks(page, ["", "sh", "bash"]))
    lines = re.findall(r"^(?:python batch_run\.py|opinion-lab)(.*)", text.replace("\\\n", ""), re.M)
    return sorted({tuple(shlex.split(line, comments=True)) for line in lines})


def python(*arguments, folder):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)])
def test_a_pages_python_runs(page, tmp_path):
    (tmp_path / "ties.csv").write_text("source,target\nAnn,Bo\n")
    (tmp_path / "users.csv").write_text("node,trust\nAnn,0.2\nBo,0.9\n")
    (tmp_path / "page.py").write_text(script_of(page), "utf-8")
    python("page.py", folder=tmp_path)


@pytest.mark.parametrize("words", [w for w in commands() if w], ids=" ".join)
def test_a_command_runs(words, tmp_path, monkeypatch):
    if words[0] != "sweep" or "--help" in words:  # these have tests of their own
        assert build_parser(can_serve=True).parse_args(words).command == words[0]
    elif words[1].endswith(".toml"):  # and so has each example
        assert (ROOT / build_parser().parse_args(words).experiment).exists()
    else:
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
        monkeypatch.chdir(tmp_path)
        assert main([*words, "--runs", "2", "--workers", "1"]) == 0


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", PAGES[page].read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = PAGES[page].parent / (file or page)
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", PAGES)
def test_parameter_tables_are_current(page):
    text = PAGES[page].read_text("utf-8")
    assert text == with_current_tables(text), "run python -m tests.manual.parameter_tables"


def test_the_notebook_runs_and_its_last_cell_reproduces_a_row(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook).execute(cwd=str(tmp_path), env=ENVIRONMENT)
    again, row = notebook.cells[-1].outputs[0].data["text/plain"].strip("()").split(", ")
    assert again == row


def test_confirmation_bias_pushes_beliefs_to_an_extreme(tmp_path):
    printed = python("-m", "examples.confirmation_bias", folder=tmp_path)
    stock, biased = (float(mean) for mean in re.findall(r"Learner +([\d.]+)", printed))
    # Expecting heads and overlooking half the tails, one sees 0.6 / (0.6 + 0.2) = 75% heads.
    assert (stock, biased) == pytest.approx((0.6, 0.75), abs=0.05)


def test_the_manual_has_a_verdict_on_every_claim_as_it_now_stands():
    text = PAGES["claims.md"].read_text("utf-8")
    for paper in PAPERS.values():
        for claim in paper.claims:
            row = f"| {claim.source} | {claim.text} | {claim.published} |"
            assert row in text, (
                "run replicate --full, then python -m tests.manual.replication_tables"
            )
