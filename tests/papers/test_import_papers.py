import gzip
import json
import os
import signal
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from papers.corpus import current_corpus
from papers.models import Paper

pytestmark = pytest.mark.django_db
MANAGE = Path(__file__).parents[2] / "manage.py"


def line(arxiv_id, title="On zebras", **more):
    entry = {"id": arxiv_id, "title": title, "abstract": "Stripes.", "authors": "Ann Lee", **more}
    return json.dumps(entry) + "\n"


def run(*arguments, command="import_papers"):
    out, err = StringIO(), StringIO()
    call_command(command, *arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def found(query):
    return [paper.arxiv_id for paper in current_corpus().search(query, user=None, limit=9).papers]


def test_papers_are_searchable_at_once_and_a_second_run_changes_nothing(tmp_path):
    path = tmp_path / "papers.jsonl.gz"
    lines = [line("solv-int/9701001v1", r"Schr\"odinger"), '{"id": broken\n', line("2503.00001")]
    path.write_bytes(gzip.compress("".join(lines).encode()))
    out, err = run(path)
    assert "2 added, 0 updated, 0 unchanged, 1 skipped" in out
    assert "papers.jsonl.gz, line 2: It is not valid JSON" in err
    assert found("schrodinger") == ["solv-int/9701001"]
    before = current_corpus().name, list(Paper.objects.values())
    assert "0 added, 0 updated, 2 unchanged" in run(path)[0]
    assert (current_corpus().name, list(Paper.objects.values())) == before
    assert "Indexed the papers: 2 in all" in run("--full", command="update_index")[0]


@pytest.mark.parametrize("dates", [{}, {"update_date": "2025-04-01"}])
def test_only_a_newer_version_changes_a_paper(tmp_path, dates):
    path = tmp_path / "papers.jsonl"
    ids = set()
    for version, title in ((2, "On zebras"), (3, "On okapis"), (1, "On horses")):
        path.write_text(line(f"2503.00001v{version}", title, **dates))
        run(path)
        ids.add(Paper.objects.get().id)
    assert len(ids) == 1
    assert (found("okapis"), found("zebras"), found("horses")) == (["2503.00001"], [], [])


def test_missing_files_are_named_before_any_work(tmp_path):
    good = tmp_path / "good.jsonl"
    good.write_text(line("2503.00001"))
    with pytest.raises(CommandError, match=r"(?s)absent.jsonl: No such file.*Is a directory"):
        run(good, tmp_path / "absent.jsonl", tmp_path)
    assert not Paper.objects.exists()


def test_a_file_of_another_kind_fails_the_command_but_not_the_other_files(tmp_path):
    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7\n")
    (tmp_path / "good.jsonl").write_text(line("2503.00001"))
    with pytest.raises(CommandError, match=r"paper\.pdf.*PDF"):
        run(tmp_path / "paper.pdf", tmp_path / "good.jsonl")
    assert found("zebras") == ["2503.00001"]


def test_an_import_into_an_empty_folder_that_is_killed_is_finished_by_the_next(tmp_path):
    path, folder = tmp_path / "papers.jsonl", tmp_path / "fresh"
    path.write_text("".join(line(f"2503.{number:05}") for number in range(3000)))
    command = [sys.executable, MANAGE, "import_papers", path]
    environment = os.environ | {
        "WHYPAPER_DATA_DIR": str(folder),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "whypaper.settings",
    }
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while not (folder / "index" / "draft" / "search").exists() and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    out = subprocess.check_output(command, env=environment, text=True)
    assert "0 added, 0 updated, 3,000 unchanged" in out
    assert "Indexed the papers: 3,000 in all" in out
    assert [each.name.isdecimal() for each in (folder / "index").glob("*/")] == [True]
