"""A preset, opened and filled with scripted participants."""

from django.db import transaction

from accounts.models import User
from studies.design.files import preset
from studies.models import Study
from studies.opening import open_study
from studies.rehearsal.labels import label_by_rule
from studies.rehearsal.respondents import Respondent
from studies.rehearsal.scripts import Script


@transaction.atomic
def open_preset(owner: User, preset_name: str, **settings: object) -> Study:
    study = owner.studies.create(design_json=preset(preset_name).to_json(), **settings)
    label_by_rule(study)
    study = open_study(study)
    study.labellers.all().delete()
    return study


def rehearse(study: Study, count: int, effect: float = 0) -> None:
    for number in range(count):
        script = Script(Respondent(f"{study.seed} {number}", effect))
        script.join(study)
        script.go_on()
