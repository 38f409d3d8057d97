import csv
import gzip
import io
import zipfile

import networkx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from PIL import Image

from advisors import tasks
from advisors.models import Directory, Member
from advisors.outside.photos import thumbnail
from advisors.staff_lists import read_staff
from common.errors import Refusal
from papers.samples import TOPICS, sample_records
from tests.fixtures.advisors import GRASPING, MUSIC, named, papers_by, ranked

ADD = reverse("admin:advisors_directory_add")
ROBOTICISTS = sorted({sample_records()[n].authors[0] for n in TOPICS["robot grasping"]})


def define(client, people="", **fields):
    file = {"people": SimpleUploadedFile("staff.csv", people.encode())} if people else {}
    return client.post(ADD, {"name": "Department", **file, **fields}, follow=True).content.decode()


def within(api, *keywords):
    return ranked(api, *keywords, directory=Directory.objects.get().pk)


@pytest.mark.parametrize(
    "text",
    [
        "name,page,keywords\nZoë Quox,https://www.example.org/z,a; b\n",
        'Our staff\n\nFull Name;Website;Interests\n"Quox, Zoë";www.example.org/z;"a\nb"\n;;\n',
        "Surname\tFirst name\tURL\tTopics\nQuox\tZoë\thttps://www.example.org/z\ta, b\n",
        'NAME,Home page,Keywords\n"Prof. Dr. Zoë  Quox, PhD",https://www.example.org/z,a|b\n',
    ],
)
def test_staff_lists_as_people_save_them(text):
    [member], faults = read_staff(io.BytesIO(text.encode()))
    assert (member.label, member.page) == ("Zoë Quox", "https://www.example.org/z")
    assert (member.keyword_list, faults) == (["a", "b"], [])


def test_a_suffix_is_no_given_name():
    [member], _ = read_staff(io.BytesIO(b'name\n"Mo Muse, Jr."\n'))
    assert member.label == "Mo Muse Jr."


def test_a_directory_from_a_file(sample_corpus, admin_client, api, add_papers):
    first, second = ROBOTICISTS[:2]
    rows = f"{first},https://example.org/me,origami\n{second},javascript:alert(1),\nMo Muse,,\n"
    page = define(admin_client, f"name,page,keywords\n{rows}")
    assert "is not a web address" in page
    assert "settles that): Mo Muse" in page
    results = within(api, "grasping")
    assert {each["name"] for each in results} == {first, second}
    assert "Home page" not in named(results, second)[0]["links"]
    details = api.get(f"/api/v1/advisors/people/{named(results, first)[0]['id']}/").data
    assert details["links"]["Home page"] == "https://example.org/me"
    assert details["interests"][0] == "origami"

    add_papers(papers_by(["Mo Muse"], MUSIC, 3))
    assert within(api, "beat tracking")[0]["name"] == "Mo Muse"


@pytest.mark.parametrize("hint", ["keywords\nZoe Quox,beat tracking", "paper\nZoe Quox,{paper}"])
def test_a_hint_picks_among_namesakes(sample_corpus, admin_client, add_papers, api, hint):
    add_papers(papers_by(["Zoe Quox"], GRASPING, 5, author_ids=("A1",)))
    music = add_papers(papers_by(["Zoe Quox"], MUSIC, 3, author_ids=("A2",)))
    define(admin_client, f"name,{hint.format(paper=music[0].pk)}")
    assert [each["papers"] for each in within(api, "grasping", "music")] == [3]


def test_a_directory_by_categories(sample_corpus, admin_client, api):
    assert "Give a file of people" in define(admin_client)
    assert "category “cs.XX”" in define(admin_client, categories="cs.RO cs.XX")
    assert "column named “name”" in define(admin_client, "who,where\nA,B\n")
    assert "is offline" in define(admin_client, institution="Somewhere")
    define(admin_client, categories="CS.ro")
    assert sorted(each["name"] for each in within(api, "grasping", "privacy")) == ROBOTICISTS


def test_a_directory_by_institution(sample_corpus, admin_client, api, outside):
    outside.openalex.add_entity("I7", "Example University")
    outside.openalex.page_size = 1
    records = [sample_records()[n] for n in TOPICS["robot grasping"][:2]]
    for record in records:
        places = [[{"id": "https://openalex.org/I7"}], *[[]] * (len(record.authors) - 1)]
        authorships = [
            {"raw_author_name": name, "institutions": place}
            for name, place in zip(record.authors, places, strict=True)
        ]
        recent = type(record)(title=record.title)
        outside.openalex.add(recent, links=["I7"], authorships=authorships)
    define(admin_client, institution="example university")
    tasks.complete_directories.call()
    results = within(api, "grasping")
    assert {each["name"] for each in results} == {record.authors[0] for record in records}
    assert results[0]["affiliation"] == "Example University"

    Directory.objects.update(institution="Nowhere", institution_read=None)
    tasks.complete_directories.call()
    assert "knows no institution" in Directory.objects.get().outcome


def picture():
    content = io.BytesIO()
    Image.new("RGB", (300, 500), "red").save(content, "PNG")
    return content.getvalue()


def test_a_damaged_photo_is_refused():
    whole = picture()
    length = whole.index(b"IDAT") - 4  # a chunk that claims to be shorter than it is
    for damaged in (whole[:100], whole[:length] + (8).to_bytes(4) + whole[length + 4 :]):
        with pytest.raises(Refusal, match="not a JPEG"):
            thumbnail(damaged)


class Binary(bytes):
    """Goes through the stand-in's server as it is."""

    status, headers = 200, {}
    text = property(lambda self: self)

    def encode(self):
        return self


@pytest.mark.parametrize("packed", [False, True])
def test_a_photo_past_the_limit_is_not_read(sample_corpus, admin_client, outside, packed):
    large = picture() + bytes(20_000_000)
    reply = Binary(gzip.compress(large, 1) if packed else large)
    reply.headers = {"Content-Encoding": "gzip"} if packed else {}
    outside.arxiv.respond = lambda request: reply
    define(admin_client, f"name,photo\n{ROBOTICISTS[0]},{outside.url}/arxiv/me.png")
    assert "Fetched 0 photos" in tasks.complete_directories.call()
    assert "sent more than 20 MB" in Member.objects.get().photo_problem


def test_a_name_in_capitals_is_shown_as_on_papers(sample_corpus, admin_client, api):
    define(admin_client, f"name\n{ROBOTICISTS[0].upper()}")
    assert [each["name"] for each in within(api, "grasping")] == [ROBOTICISTS[0]]


def test_photos_are_fetched_once_and_served_from_here(sample_corpus, admin_client, api, outside):
    outside.arxiv.respond = lambda request: Binary(picture() if "me" in request.path else b"<p>")
    first, second = ROBOTICISTS[:2]
    rows = f"{first},{outside.url}/arxiv/me.png\n{second},{outside.url}/arxiv/page.html"
    define(admin_client, f"name,photo\n{rows}")
    assert "Fetched 1 photos" in tasks.complete_directories.call()
    assert "Fetched 0 photos" in tasks.complete_directories.call()
    results = within(api, "grasping")
    served = api.get(named(results, first)[0]["photo"]).content
    assert Image.open(io.BytesIO(served)).size == (192, 192)
    assert "photo" not in named(results, second)[0]

    member = Member.objects.get(label=second)
    assert "not a JPEG" in member.photo_problem
    upload = {"picture": SimpleUploadedFile("me.png", picture()), "directory": member.directory_id}
    address = reverse("admin:advisors_member_change", args=[member.pk])
    admin_client.post(address, {"label": second, **upload})
    assert "photo" in named(within(api, "grasping"), second)[0]


def test_both_exports_hold_the_same_graph(sample_corpus, add_papers, admin_client, tmp_path):
    add_papers(papers_by(['Zoë <"&> Quox', "Mo Muse"], MUSIC, 3, categories=("cs.SD",)))
    call_command("export_graph", tmp_path / "all.graphml", stdout=io.StringIO())
    graph = networkx.read_graphml(tmp_path / "all.graphml")
    [zoe] = (node for node, name in graph.nodes(data="name") if name == 'Zoë <"&> Quox')
    assert "citations" not in graph.nodes[zoe]
    around = {(edge["type"], graph.nodes[end]["name"]) for end, edge in graph[zoe].items()}
    assert {("WRITES_WITH", "Mo Muse"), ("PUBLISHES_IN", "cs.SD")} < around
    assert ("INTERESTED_IN", "beat tracking") in around

    download = admin_client.get(reverse("admin:advisors_export", args=["neo4j"])).getvalue()
    with zipfile.ZipFile(io.BytesIO(download)) as archive:
        tables = {
            name: list(csv.DictReader(io.StringIO(archive.read(name).decode())))
            for name in archive.namelist()
        }
    edges = tables.pop("relationships.csv")
    assert {(row[":START_ID"], row[":END_ID"]) for row in edges} == set(graph.edges)
    nodes = {row["id:ID"]: row["name:string"] for rows in tables.values() for row in rows}
    assert nodes == dict(graph.nodes(data="name"))
    with pytest.raises(CommandError, match=r"\.graphml or \.zip"):
        call_command("export_graph", tmp_path / "all.txt")
