import pytest
import yaml

from common.errors import Refusal
from studies.design.checks import design_problems
from studies.design.files import PRESETS, preset, read_design, write_design


def edited(path, value):
    document = yaml.safe_load(write_design(preset("exploratory")))
    *parents, last = path.split("/")
    part = document
    for name in parents:
        part = part[name]
    part[last] = value
    return yaml.safe_dump(document, sort_keys=False).encode()


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_preset_is_sound_and_survives_its_file(name, encoding):
    design = preset(name)
    assert not design_problems(design)
    text = write_design(design).replace("\n", "\r\n")
    assert read_design(text.encode(encoding)).to_json() == design.to_json()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a design file"),
        (b"a: [", "not valid YAML"),
        (b"format: a\nformat: b", "“format” twice"),
        (b"x" * 600_000, "at most 500 kB"),
        (edited("conditions/local/colour", "red"), "unknown entry “colour”"),
        (edited("conditions/local/feedback", "nope"), "feedback must be true or false"),
        (edited("steps/curate/minutes", -1), "steps: curate: minutes"),
        (edited("steps/curate/kind", "dance"), "no kind of step “dance”"),
        (edited("topics/topic-a/seeds", [2101.0123]), "Put it in quotes"),
        (edited("arms/no good", {}), "cannot be a key"),
        (edited("arms", ["one"]), "arms must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read_design(content)


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("arms", {}, "has no arm"),
        ("arms/together/conditions", ["none"], "the condition “none”"),
        ("arms/together/conditions", [], "needs 1 to 4 conditions"),
        ("arms/together/conditions", ["local", "global", "both"], "more conditions than"),
        ("arms/together/before", ["topics"], "one consent step"),
        ("arms/together/after", [], "one debrief step"),
        ("arms/together/after", ["curate", "debrief"], "among its steps in each condition"),
        ("arms/together/each_condition", ["curate"], "“Pick seeds” step before “curate”"),
        ("arms/together/each_condition", ["survey", "survey"], "measures Q0 twice"),
        ("steps/survey/questions", ["Q99"], "the question “Q99”"),
        ("analysis/family", ["M1"], "“M1”, which no step measures"),
    ],
)
def test_parts_that_do_not_fit_are_named(path, value, problem):
    assert problem in " ".join(design_problems(read_design(edited(path, value))))
