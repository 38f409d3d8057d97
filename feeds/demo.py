from accounts.models import User
from feeds.lifecycle import create_feed
from feeds.saving import save_paper
from papers.models import Paper
from papers.samples import TOPICS, sample_records

# The first is the one that the demo opens on. It leans to health, so there is something to correct.
FEEDS = {
    "Misinformation on social media": {"health misinformation": 3, "political misinformation": 1},
    "Robot grasping": {"robot grasping": 4},
}


def populate(reader: User) -> None:
    titles = [record.title for record in sample_records()]
    papers = {paper.title: paper for paper in Paper.objects.filter(is_sample=True)}
    for name, topics in FEEDS.items():
        seeds = [
            papers[titles[position]]
            for topic, count in topics.items()
            for position in TOPICS[topic][:count]
        ]
        create_feed(reader, name, [paper.pk for paper in seeds])
        save_paper(reader, seeds[0], note="A sample note: one of the seeds of this feed.")
