"""What each part of a design holds. A step's settings belong to its kind, in studies/steps/."""

from django import forms

from common.forms import Lines
from ranking.learning import DEFAULT_SLIDERS
from studies.design.fields import Prose, switch, whole

NEEDS = {
    "": "In every condition",
    "explanation": "Where there is an explanation of either kind",
    "local": "Where there are local explanations",
    "global": "Where there is a global explanation",
}


class ConditionForm(forms.Form):
    label = forms.CharField(max_length=100, help_text="For the results. Participants never see it.")
    local_explanations = switch("Each paper can show the terms that explain it.")
    global_explanation = switch("A sidebar shows the feed's terms.")
    unified = switch("With both: a paper's terms open in the sidebar, not under its card.")
    local_label = forms.CharField(
        label="Local button's label", max_length=40, initial="Why this paper"
    )
    global_label = forms.CharField(
        label="Global button's label", max_length=40, initial="Why this feed"
    )
    gamma = forms.FloatField(
        label="Diversity of local terms (γ)",
        required=False,
        initial=4.0,
        min_value=0,
        max_value=100,
        help_text="Lower is more diverse. Leave empty for each paper's plain top terms.",
    )
    feedback = switch("Otherwise the feedback buttons show, but do nothing.", initial=True)
    sources = forms.MultipleChoiceField(
        choices=lambda: [(source, source) for source in DEFAULT_SLIDERS],
        initial=["terms"],
        widget=forms.CheckboxSelectMultiple,
        help_text="What the feed ranks by. Participants see only its terms.",
    )


class TopicForm(forms.Form):
    label = forms.CharField(max_length=100, help_text="Names a preset feed, or asks for a topic.")
    description = Prose(
        rows=3, help_text="What counts as relevant, for labellers and participants."
    )
    seeds = Lines(help_text="For a preset feed: arXiv ids, DOIs or URLs, one a line.")
    seed_searches = Lines(
        help_text="Searches, one a line. In turn, each gives its best hit until the feed has all "
        "its seeds."
    )
    wider_searches = Lines(help_text="Used only for the seeds that those searches leave missing.")
    seed_count = whole(5, 1, 50)
    # The pools page sends two values a paper, and Django takes 1,000.
    feed_size = whole(250, 10, 450)
    judged_top = whole(20, 1, 200, "The labellers judge this many papers from the top…")
    judged_bottom = whole(50, 1, 200, "…and this many from the bottom.")


class QuestionForm(forms.Form):
    text = Prose(required=True, rows=2, help_text="May use {local_label} and {global_label}.")
    answer = forms.ChoiceField(
        choices={"scale": "A scale", "slider": "A slider from 1 to 100", "text": "Free text"},
        initial="scale",
    )
    points = whole(7, 2, 11, "Of a scale.")
    low = forms.CharField(label="Low end", max_length=50, initial="Strongly disagree")
    high = forms.CharField(label="High end", max_length=50, initial="Strongly agree")
    asked = forms.ChoiceField(choices=NEEDS, required=False, initial="")
    optional = switch("It may be left unanswered.")


class ArmForm(forms.Form):
    share = whole(1, 1, 20, "Arms are filled in the ratio of their shares.")
    conditions = Lines(help_text="One key a line. Their order is counterbalanced.")
    before = Lines(label="Steps before", help_text="One key a line, starting with the consent.")
    each_condition = Lines(label="Steps in each condition", help_text="Repeated for each of them.")
    after = Lines(label="Steps after", help_text="Ending with a debrief.")


class AnalysisForm(forms.Form):
    family = Lines(
        label="Family of measures",
        help_text="One name a line. Bonferroni's correction counts every test of these measures; "
        "any other measure is reported as exploratory.",
    )
    alpha = forms.FloatField(initial=0.05, min_value=0.0001, max_value=0.5)


FORMS: dict[str, type[forms.Form]] = {
    "conditions": ConditionForm,
    "topics": TopicForm,
    "questions": QuestionForm,
    "arms": ArmForm,
    "analysis": AnalysisForm,
}
