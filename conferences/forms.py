from typing import Any

from django import forms
from django.utils.html import escape

from conferences.models import Attendee
from conferences.profiles import profile_of
from conferences.reading import LONGEST_NAME


class ProfileForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, required=False)
    affiliation = forms.CharField(max_length=LONGEST_NAME, required=False)
    position = forms.CharField(max_length=LONGEST_NAME, required=False)
    town = forms.CharField(max_length=LONGEST_NAME, required=False)
    listed = forms.BooleanField(
        label="List me among the attendees",
        required=False,
        help_text="Others then see all of the above, your publications' titles, the talks that you "
        "bookmark and the connections that you share with them. Never your e-mail address.",
    )

    def __init__(self, me: Attendee, data: Any) -> None:
        super().__init__(data, initial=profile_of(me), label_suffix="")
        self.fields["name"].disabled = me.person.is_author
        if me.home and me.home.latitude is not None:
            where = f"You are placed in {me.home.place_name}. If that is wrong, give"
        else:
            where = "Your place is not known. Give"
        self.fields["town"].help_text = escape(f"{where} a town and its country, or coordinates.")
