"""A paper as admin edits it."""

from django import forms

from common.forms import Lines
from papers.identifiers import parse_arxiv_id, parse_doi, web_url
from papers.models import Paper
from papers.text import one_line


class PaperForm(forms.ModelForm):
    authors = Lines(help_text="One to a line, given name first.")
    categories = Lines(help_text="One to a line, such as cs.LG.")

    class Meta:
        model = Paper
        fields = (
            *("title", "authors", "abstract", "categories", "published", "date_precision"),
            *("venue", "arxiv_id", "version", "doi", "url"),
        )
        widgets = {
            name: forms.TextInput(attrs={"class": "vLargeTextField"})
            for name in ("title", "venue", "doi", "url")
        }

    def clean_abstract(self) -> str:
        return one_line(self.cleaned_data["abstract"])

    def clean_authors(self) -> list[str]:
        authors, paper = list(map(one_line, self.cleaned_data["authors"])), self.instance
        if paper.author_ids and authors != paper.authors:
            ids = dict(zip(paper.authors, paper.author_ids, strict=False))
            paper.author_ids = [ids.get(name, "") for name in authors]
        return authors

    def clean_arxiv_id(self) -> str:
        if not (text := self.cleaned_data["arxiv_id"]):
            return ""
        if not (parsed := parse_arxiv_id(text)):
            raise forms.ValidationError("This is not an arXiv id, such as 2503.01234.")
        others = Paper.objects.visible_to(self.instance.owner).exclude(pk=self.instance.pk)
        if other := others.filter(arxiv_id=parsed[0]).first():
            raise forms.ValidationError(f"Paper {other.pk}, “{other}”, already has this id.")
        return parsed[0]

    def clean_doi(self) -> str:
        text = self.cleaned_data["doi"]
        if not (doi := parse_doi(text)) and text:
            raise forms.ValidationError("This is not a DOI, such as 10.1145/3290605.3300233.")
        return doi or ""

    def clean_url(self) -> str:
        text = self.cleaned_data["url"]
        if not (url := web_url(text)) and text:
            raise forms.ValidationError("An address must start with http:// or https://.")
        return url
