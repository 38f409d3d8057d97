"""Progress bars for commands. They show only on a terminal."""

from tqdm import tqdm

from papers.indexing import update_index
from papers.signals import index_command_finished
from papers.status import index_status


def update_index_with_bar(full: bool = False) -> str:
    """Returns the outcome in words."""
    with tqdm(desc="Indexing", unit=" papers", disable=None, delay=0.5, leave=False) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            if done == total:
                bar.set_description("Weighing terms")
            bar.update(done - bar.n)

        corpus = update_index(full, show)
    papers = f"{index_status().papers:,} in all"
    own = f"Indexed the papers: {papers}." if corpus else f"The index was up to date: {papers}."
    return "\n".join([*(said for _, said in index_command_finished.send(None) if said), own])
