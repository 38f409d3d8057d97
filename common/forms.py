"""What the site's forms share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from common.errors import Refusal


def cleaned(form_class: type[forms.Form], data: Any, files: Any = None) -> dict[str, Any]:
    """The values that a page's own controls sent, or a refusal that names the faulty one."""
    form = form_class(data, files)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


@contextmanager
def shown_in_form() -> Iterator[None]:
    """In a `clean` method, turns a refusal into the form's own error."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class Lines(forms.CharField):
    """A list, written one item to a line."""

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 5, "class": "vLargeTextField"})
        super().__init__(widget=widget, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = super().clean(self.prepare_value(value)).splitlines()
        return [line.strip() for line in lines if line.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.clean(initial) != self.clean(data)


def one_of(values: Iterable[str], required: bool = False) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=required)
