from django.dispatch import Signal

from papers.models import Paper

Successors = dict[int, Paper]  # for each id that goes, the paper that stays

# A new generation became the current one. Arguments: corpus.
index_updated = Signal()

# Papers take the place of others: a private record's public version arrived, or two rows proved to
# be one paper. Sent inside the transaction, before the old ones are deleted. Arguments: successors.
papers_replaced = Signal()

# A command has brought the index up to date, and its user is waiting: what is derived from the
# index is finished now, not by a job. Each receiver returns a sentence on its outcome.
index_command_finished = Signal()
