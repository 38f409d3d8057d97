"""The values that the page's own controls send."""

from django import forms

from advisors.models import Directory
from advisors.profiles import HIGHEST, LOWEST


class WeightForm(forms.Form):
    keyword = forms.CharField()
    weight = forms.IntegerField(min_value=LOWEST, max_value=HIGHEST)


class DirectoryChoice(forms.Form):
    directory = forms.ModelChoiceField(Directory.objects.all(), required=False)


class SourceForm(forms.Form):
    feed = forms.IntegerField(required=False)
    abstract = forms.CharField(required=False)


class LinkForm(forms.Form):
    advisor = forms.CharField(max_length=600)
    link = forms.CharField(max_length=100)
