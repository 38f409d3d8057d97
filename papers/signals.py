from django.dispatch import Signal

# A new generation became the current one. Arguments: corpus.
index_updated = Signal()

# `new` takes the place of `old`: a private record's public version arrived, or two rows proved to
# be one paper. Sent inside the transaction, before `old` is deleted. Arguments: old, new.
paper_replaced = Signal()

# A command has brought the index up to date, and its user is waiting: what is derived from the
# index is finished now, not by a job. Each receiver returns a sentence on its outcome.
index_command_finished = Signal()
