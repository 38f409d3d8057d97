import json
import os
import signal
import zipfile

import numpy as np
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from accounts.models import User
from feeds.feedback import rate
from feeds.models import Feed
from papers import generations, indexing, keeping, meaning
from papers.corpus import frozen_corpus
from papers.models import Paper
from tests.operating import arrivals
from tests.operating.chores.apps import stall_after
from tests.operating.processes import stalled
from tests.operating.sites import SERVE, Remote, fill
from whypaper.backups import container, saving
from whypaper.demo import prepare_demo

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(feed, tmp_path):
    saving.back_up(tmp_path / "backup")
    return tmp_path / "backup"


def everything(dump):
    """As Django's own serialiser saw it, which shares no code with backups."""
    return sorted(json.loads(dump.read_text()), key=lambda row: (row["model"], row["pk"]))


def files(folder):
    found = (path for name in saving.FOLDERS for path in (folder / name).rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in found if path.is_file()}


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_a_restored_site_is_the_same_site_on_either_database(
    vendor, copy_of_site, add_papers, client, settings, tmp_path
):
    prepare_demo()  # every app's sample data
    unused = generations.names()
    add_papers(arrivals.records(tmp_path / "new.jsonl", 5))  # a rebuild would score these anew
    wanted = {generations.names()[0], *keeping.held_generations()}
    gone = Paper.objects.create(title="The last paper, deleted")
    last_id = gone.pk
    gone.delete()
    default_storage.save("corpus/waiting", ContentFile(b"an upload"))
    meaning.embeddings().write([7], np.full((1, 4), 0.5))
    feed = Feed.objects.filter(owner__username="demo").first()
    reader = Remote(feed)
    client.force_login(feed.owner)
    ranking = client.get(f"/api/v1/{reader.feed}papers/").json()
    call_command("dumpdata", output=tmp_path / "before.json", verbosity=0)

    site = copy_of_site(vendor)
    site.does("dumpdata", f"--output={tmp_path / 'after.json'}")
    assert everything(tmp_path / "after.json") == everything(tmp_path / "before.json")
    for name in set(unused) - wanted:
        generations.remove(name)
    assert files(site.folder) == files(settings.DATA_DIR)
    key = site.folder / "secret-key"
    assert (key.read_text(), key.stat().st_mode & 0o777) == (settings.SECRET_KEY, 0o600)

    assert reader.at(site.start(*SERVE, "--no-worker")).call(f"{reader.feed}papers/") == ranking
    site.does("import_papers", arrivals.snapshot(tmp_path / "more.jsonl", 6))
    assert site.rows("SELECT MAX(id) FROM papers_paper") == [(last_id + 1,)]


def test_only_the_current_and_held_generations_go_along(sample_corpus, monkeypatch, tmp_path):
    monkeypatch.setattr(keeping, "_generation_holders", [lambda: [sample_corpus.name]])
    _, current = (indexing.update_index(full=True).name for _ in range(2))
    manifest = saving.back_up(tmp_path / "backup")
    assert {name.split("/")[1] for name in manifest.files} == {sample_corpus.name, current}


def test_it_holds_one_moment_and_holds_up_no_writer(on_test_database, feed, settings, tmp_path):
    running = on_test_database(
        "backup", tmp_path / "backup", **stall_after("whypaper.backups.tables.dump")
    )
    stalled(settings.DATA_DIR)
    User.objects.create_user("late")
    rate(feed, Paper.objects.last(), "like")
    indexing.update_index(full=True)
    (settings.DATA_DIR / "resume").touch()
    assert running.ends() == 0
    with container.reading(tmp_path / "backup") as (_, manifest):
        assert (manifest.rows["accounts_user"], manifest.rows["feeds_rating"]) == (1, 4)
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600


def test_it_starts_again_if_an_upload_goes_as_it_begins(on_test_database, settings, tmp_path):
    name = default_storage.save("upload", ContentFile(b"papers"))
    running = on_test_database(
        "backup", tmp_path / "backup", **stall_after("whypaper.backups.saving._fix_moment")
    )
    stalled(settings.DATA_DIR)
    User.objects.create_user("written by the job that read the upload")
    default_storage.delete(name)
    (settings.DATA_DIR / "resume").touch()
    assert "accounts: 1" in running.says("holds.*")[0]


def test_a_killed_or_cramped_backup_leaves_the_last_one(
    small_disk, on_test_database, backup, settings
):
    last = small_disk / "nightly"
    last.write_bytes(backup.read_bytes())
    same_site = {"WHYPAPER_SECRET_KEY": settings.SECRET_KEY}
    on_test_database("backup", last, **same_site | stall_after("whypaper.backups.tables.dump"))
    os.kill(stalled(settings.DATA_DIR)["process"], signal.SIGKILL)
    (small_disk / "nightly.unfinished").write_bytes(b"")
    ballast = fill(small_disk, leaving=50_000)
    with pytest.raises(CommandError, match=r"No backup was made.*No space left"):
        call_command("backup", last)
    assert set(small_disk.iterdir()) == {last, ballast}
    assert last.read_bytes() == backup.read_bytes()


def test_it_replaces_only_a_backup_and_only_with_a_site(backup, new_site, tmp_path):
    thesis = tmp_path / "thesis.tex"
    thesis.write_text("Five years")
    for path, message in [
        (thesis, "is not a Whypaper backup"),
        (tmp_path, "is not a Whypaper backup"),
        (tmp_path / "no" / "folder", "No such file or directory"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command("backup", path)
    assert thesis.read_text() == "Five years"
    assert "There is no site in" in new_site().does("backup", backup, code=1)
    assert "papers: 360; accounts: 1" in call_command("backup", backup)


def test_the_sites_database_with_another_folder_is_no_site(on_test_database, backup, tmp_path):
    good, elsewhere = backup.read_bytes(), {"WHYPAPER_DATA_DIR": tmp_path / "not mounted"}
    refused = on_test_database("backup", backup, **elsewhere)
    assert refused.ends() == 1 and "There is no site in" in refused.output
    assert backup.read_bytes() == good
    on_test_database(*SERVE, "--no-worker", **elsewhere).says("not mounted has no index")
    refused = on_test_database("backup", backup, **elsewhere)  # a site by now, with its own key
    assert refused.ends() == 1 and "a backup of another site" in refused.output
    assert backup.read_bytes() == good


def test_a_mistyped_folder_is_not_set_up_by_a_repair_and_replaces_no_backup(
    backup, new_site, settings
):
    site, good = new_site("sqlite"), backup.read_bytes()
    for command in (["changepassword", "owner"], ["restore", "--frozen-papers", backup]):
        assert "There is no site in" in site.does(*command, code=1)
    site.does("update_index")
    for key in ({}, {"WHYPAPER_SECRET_KEY": settings.SECRET_KEY}):
        assert "a backup of another site" in site.does("backup", backup, code=1, **key)
    assert backup.read_bytes() == good


@pytest.mark.parametrize("damage", ["removed", "cut", "overwritten"])
def test_frozen_papers_that_the_site_has_lost_outlast_new_backups_and_come_back(
    sample_corpus, monkeypatch, client, caplog, tmp_path, damage
):
    monkeypatch.setattr(keeping, "_generation_holders", [lambda: [sample_corpus.name]])
    indexing.update_index(full=True)
    nightly, folder = tmp_path / "nightly", generations.folder_of(sample_corpus.name)
    saving.back_up(nightly)
    before = files(folder.parents[1])
    largest = max(folder.rglob("*.npy"), key=lambda path: path.stat().st_size)
    if damage == "removed":
        generations.remove(sample_corpus.name)
    elif damage == "cut":
        os.truncate(largest, 10)
    else:
        with largest.open("rb+") as file:
            file.seek(largest.stat().st_size // 2)
            file.write(b"damage")
        saving.back_up(tmp_path / "new")  # only a backup reads every byte
    assert "--frozen-papers" in client.get("/health/?strict").json()["detail"]

    saving.back_up(tmp_path / "new")
    assert "This backup lacks them" in caplog.text
    with pytest.raises(CommandError, match="has 0 of the 1"):
        call_command("restore", tmp_path / "new", frozen_papers=True)
    saving.back_up(nightly)
    assert "back: 1" in call_command("restore", nightly, frozen_papers=True)
    largest.with_name(f".{largest.name}.damaged").unlink(missing_ok=True)
    assert files(folder.parents[1]) == before
    assert client.get("/health/?strict").json() == {"status": "ok"}
    assert len(frozen_corpus(sample_corpus.name).index) == 360


def test_it_never_restores_over_data(backup, settings, tmp_path):
    with pytest.raises(CommandError, match="is not empty: it has index"):
        call_command("restore", backup)
    settings.DATA_DIR = tmp_path / "empty"
    with pytest.raises(CommandError, match=r"The database .* is not empty"):
        call_command("restore", backup)
    assert Feed.objects.exists()


def test_a_killed_restore_can_be_run_again(backup, new_site, tmp_path):
    site = new_site()
    killed = site.start("restore", backup, **stall_after("whypaper.backups.tables.continue_ids"))
    os.kill(stalled(site.folder)["process"], signal.SIGKILL)
    killed.ends()
    (site.folder / "stalled").unlink()
    site.does("restore", backup)
    assert site.rows("SELECT COUNT(*) FROM papers_paper") == [(360,)]


def test_a_backup_from_before_an_upgrade_is_migrated(owner, copy_of_site):
    call_command("migrate", "axes", "0008", verbosity=0)
    try:
        site = copy_of_site()
    finally:
        call_command("migrate", verbosity=0)
    assert site.rows("SELECT COUNT(session_hash) FROM axes_accesslog") == [(0,)]
    assert site.rows("SELECT username FROM accounts_user") == [("owner",)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"migrations": ["feeds", "9999_future"]}, "from a newer Whypaper"),
        ({"files": "index/../../escape"}, "belongs in no data folder"),
    ],
)
def test_a_backup_that_does_not_fit_is_named(backup, new_site, tmp_path, change, message):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(tmp_path / "changed", "w") as new:
        manifest = json.loads(old.read(container.MANIFEST))
        for part, addition in change.items():
            manifest[part].append(addition)
        for name in old.namelist():
            new.writestr(
                name, json.dumps(manifest) if name == container.MANIFEST else old.read(name)
            )
        if "files" in change:
            new.writestr(container.file_member(change["files"]), "")
    assert message in new_site("sqlite").does("restore", tmp_path / "changed", code=1)
