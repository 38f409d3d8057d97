"""The scripts, in a copy of the checkout, with a stand-in for Python that notes its calls."""

import shutil
import subprocess

import pytest

from tests.operating.processes import ROOT, plain_environment

PYTHON = """#!/bin/sh
case "$1 $2 $3" in
  "-c "*) exit "${OTHER_VERSION:-0}" ;;
  "-m venv "*) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
  "-m pip --version") ;;
  "-m pip install") echo "${7##*/}" install; exit "${NO_NETWORK:-0}" ;;
  *) shift; echo "$(basename "$PWD") demo=$WHYPAPER_DEMO: $*" ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in (".python-version", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def run(checkout, tmp_path):
    here = tmp_path / "elsewhere"
    here.mkdir()
    (here / "my papers.jsonl").touch()
    for name in ("python", "python3", "python3.14"):
        (here / name).write_text(PYTHON)
        (here / name).chmod(0o755)

    def run(script, *arguments, **variables):
        environment = plain_environment(**variables)
        environment["PATH"] = f"{here}:{environment['PATH']}"
        command = [checkout / "scripts" / script, *arguments]
        return subprocess.run(command, cwd=here, env=environment, capture_output=True, text=True)

    return run


def test_start_imports_files_from_where_it_is_called_and_then_serves(run):
    lines = run("start", "--port", "9", "my papers.jsonl", "--demo", "--workers=3").stdout
    assert lines.splitlines()[-2:] == [
        "elsewhere demo=true: import_papers my papers.jsonl",
        "elsewhere demo=true: serve --port 9 --workers=3",
    ]


def test_it_installs_only_when_requirements_change(run, checkout):
    assert "needs to reach PyPI" in run("start", NO_NETWORK=1).stderr
    assert "install\n" in run("start").stdout
    assert run("start", NO_NETWORK=1).stdout == "elsewhere demo=: serve\n"
    (checkout / "requirements.txt").write_text("Django")
    assert "install\n" in run("start").stdout


def test_the_semantic_extra_is_asked_for_once(run, checkout):
    assert "[semantic]" not in run("start").stdout
    assert "[semantic] install\n" in run("start", "--semantic").stdout
    assert run("start", "--semantic").stdout == "elsewhere demo=: serve\n"
    (checkout / "requirements.txt").write_text("Django")
    assert "[semantic] install\n" in run("start").stdout


def test_the_test_script_passes_arguments_on_and_installs_once(run):
    assert "install\n" in run("test").stdout
    assert run("test", "-k", "x").stdout == "my checkout demo=: pytest --numprocesses 2 -k x\n"


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        (["missing.jsonl"], {}, "There is no file missing.jsonl"),
        (["--port"], {}, "--port needs a value"),
        (["--fast"], {}, "There is no option --fast"),
        ([], {"OTHER_VERSION": 1}, "needs Python 3.14"),
    ],
)
def test_mistakes_are_named_before_anything_is_installed(run, arguments, variables, message):
    result = run("start", *arguments, **variables)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
