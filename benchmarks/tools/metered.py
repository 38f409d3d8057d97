"""`whypaper`, which ends by printing its CPU seconds, peak megabytes and queries."""

import time
from typing import Any

from django.db.backends.signals import connection_created

from benchmarks.tools.measuring import Queries, peak_megabytes
from whypaper.cli import main

queries = Queries()


def count_queries(connection: Any, **_: Any) -> None:
    connection.execute_wrappers[:] = [queries]


if __name__ == "__main__":
    connection_created.connect(count_queries)
    main()
    print(time.process_time(), peak_megabytes(), queries.count)
