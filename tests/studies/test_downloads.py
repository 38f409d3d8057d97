import csv
import io
import re
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string

from accounts.models import User
from studies.analysis.downloads import payment_list
from studies.analysis.results import Results
from studies.demo import populate
from studies.design.files import preset, read_design
from studies.models import Event, Participant, Study
from studies.rehearsal.running import open_preset, rehearse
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
    assert list(paid.values()) == ["panel-123", "", participant.own_code]
    page = client.get(f"{base}results/").content.decode()
    assert "Too little data" in page and ">nan" not in page.lower()
    assert client.get(f"{base}plots/Q0.png").content.startswith(b"\x89PNG")


def test_the_payment_list_cannot_be_lined_up_with_the_data(controlled):
    people = [joined(controlled, number).go_on().participant for number in range(3)]
    joined(controlled, 3)  # the only one at work, whom that status would single out
    lists = set()
    for ids in ("cab", "abc"):
        for person, panel_id in zip(people, ids, strict=True):
            Participant.objects.filter(pk=person.pk).update(
                panel_id=panel_id, own_code=panel_id * 3
            )
        lists.add(payment_list(controlled))
    (same_whoever_is_who,) = lists
    assert [list(row.values()) for row in rows(same_whoever_is_who)] == [
        [name, "", name * 3] for name in "abc"
    ]


@pytest.mark.parametrize("name", ["exploratory", "controlled", "advisors"])
def test_the_codebook_describes_each_action_and_its_details(sample_corpus, experimenter, name):
    rehearse(open_preset(experimenter, name, name=name, seed=1), 2)
    described = dict(re.findall(r"^- `(\w+)`: (.+)", render_to_string("studies/codebook.md"), re.M))
    logged = Event.objects.values_list("action", "details")
    assert {action for action, _ in logged} <= described.keys()
    keys = {(action, key) for action, details in logged for key in details}
    assert keys and not {
        (action, key) for action, key in keys if f"`{key}`" not in described[action]
    }
