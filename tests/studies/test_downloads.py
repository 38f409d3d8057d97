import csv
import io
import zipfile

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from studies.analysis.results import Results
from studies.demo import populate
from studies.design.files import preset, read_design
from studies.models import Participant, Study
from studies.rehearsal.running import rehearse
from tests.fixtures.studies import client_of, joined


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_rehearsal_finds_a_planted_effect_and_leaves_nothing(sample_corpus, tmp_path):
    said = io.StringIO()
    call_command(
        "rehearse_study", "controlled", participants=16, effect=3, out=tmp_path / "out", stdout=said
    )
    assert "Significant after correction: M1" in said.getvalue()
    people = rows((tmp_path / "out/participants.csv").read_text())
    assert [(each["simulated"], each["status"]) for each in people] == [("1", "finished")] * 16
    found = [
        each
        for each in rows((tmp_path / "out/tests.csv").read_text())
        if each["p_bonferroni"] and float(each["p_bonferroni"]) < 0.05
    ]
    assert {"M1", "Q9"} <= {each["measure"] for each in found}
    assert all("both" in each["conditions"] for each in found)
    assert not (Study.objects.exists() or User.objects.exists())


def test_the_demo_has_both_studies_to_try(sample_corpus, owner, owner_client, settings):
    for _ in range(2):  # as after an interrupted start
        populate(owner)
    assert owner_client.get("/study/demo/").status_code == 404
    settings.DEMO = True
    studies = owner_client.get("/study/demo/").context["studies"]
    assert len(studies) == 2
    assert all(joined(study).go_on().participant.finished for study in studies)


def test_a_rehearsal_does_not_overwrite_real_data(db, tmp_path):
    (tmp_path / "responses.csv").write_text("real")
    with pytest.raises(CommandError, match="not a rehearsal's"):
        call_command("rehearse_study", "controlled", out=tmp_path)


def test_the_download_is_pseudonymous_tidy_and_without_simulated_people(exploratory, experimenter):
    script = joined(exploratory)
    script.page = script.send("post", script.step.url, {"topic-a": "=1+1", "topic-b": "privacy"})
    participant = script.go_on().participant
    Participant.objects.update(panel_id="panel-123")
    rehearse(exploratory, 1)
    assert Results(exploratory).participants.get() == participant

    client, base = client_of(experimenter), f"/admin/studies/study/{exploratory.pk}/"
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"{base}data.zip").content))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    secrets = ("panel-123", participant.key, participant.own_code, participant.user.username)
    assert not any(secret in text for secret in secrets for text in files.values())
    for name in ("participants", "events", "responses", "measures"):
        table = rows(files[f"{name}.csv"])
        assert {row["participant"] for row in table} == {participant.pseudonym}
        assert all(f"| {column} |" in files["codebook.md"] for column in table[0])
    events = rows(files["events.csv"])
    assert [int(row["sequence"]) for row in events] == list(range(1, len(events) + 1))
    assert all(f"`{row['action']}`" in files["codebook.md"] for row in events)
    responses = rows(files["responses.csv"])
    assert responses[0]["value"] == "'=1+1"
    papers = {row["paper"] for row in rows(files["papers.csv"])}
    assert {row["paper"] for row in responses} - papers == {""}
    assert read_design(files["design.yaml"].encode()) == preset("exploratory")
    assert "<svg" in files["plots/Q0.svg"]

    (paid,) = rows(client.get(f"{base}payments.csv").content.decode())
    assert list(paid.values()) == ["panel-123", "", participant.own_code, "finished"]
    page = client.get(f"{base}results/").content.decode()
    assert "Too little data" in page and ">nan" not in page.lower()
    assert client.get(f"{base}plots/Q0.png").content.startswith(b"\x89PNG")
