"""Form fields for a design's parts. One form serves both admin's editor and the design file."""

from typing import Any

from django import forms


class Prose(forms.CharField):
    def __init__(self, required: bool = False, rows: int = 5, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(widget=widget, required=required, max_length=20_000, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def switch(help_text: str, initial: bool = False, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(required=False, initial=initial, help_text=help_text, **options)


def whole(initial: int | None, least: int, most: int, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(initial=initial, min_value=least, max_value=most, help_text=help_text)


def time_limit(initial: int | None = None) -> forms.FloatField:
    return forms.FloatField(
        label="Time limit in minutes",
        required=False,
        initial=initial,
        min_value=0.01,
        max_value=600,
        help_text="Leave empty for none. The server keeps the time either way.",
    )
