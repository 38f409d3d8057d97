from accounts.models import User
from papers.indexing import update_index
from papers.samples import sample_records
from papers.upsert import upsert


def populate(reader: User) -> None:
    upsert(sample_records(), sample=True)
    update_index()
