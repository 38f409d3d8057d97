import io
import zipfile

import networkx
import pytest
from django.urls import reverse

from advisors import exporting
from advisors.atlas import open_atlas
from advisors.models import Scholar
from advisors.naming import naming


def contents(key, pieces):
    if key == "graphml":
        return b"".join(pieces)
    with zipfile.ZipFile(io.BytesIO(b"".join(pieces))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("key", exporting.FORMATS)
def test_a_download_comes_in_pieces_whose_size_changes_nothing(
    sample_corpus, admin_client, monkeypatch, key
):
    name, export = exporting.FORMATS[key]
    whole = list(export(open_atlas().graph))
    monkeypatch.setattr(exporting, "NODES_A_PIECE", 7)
    response = admin_client.get(reverse("admin:advisors_export", args=[key]))
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'
    pieces = list(response.streaming_content)
    assert len(pieces) > len(whole)
    assert contents(key, pieces) == contents(key, whole)


def test_outside_text_cannot_break_the_xml(sample_corpus):
    graph = open_atlas().graph
    Scholar.objects.create(**naming(graph, 0), openalex_id="A1", affiliation="R&D\x01 </data>")
    read = networkx.parse_graphml(b"".join(exporting.graphml(graph)).decode())
    assert read.nodes["r0"]["affiliation"] == "R&D </data>"
