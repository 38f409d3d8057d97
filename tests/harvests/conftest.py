from io import StringIO

import pytest
from django.core.management import call_command

from tests.harvests.helpers import SAMPLES, days_ago, in_field


@pytest.fixture
def harvest(services):
    """Runs `whypaper harvest` against the stand-ins, and gives what it printed."""

    def harvest(*arguments):
        printed = StringIO()
        call_command("harvest", *map(str, arguments), stdout=printed)
        return printed.getvalue()

    return harvest


@pytest.fixture
def ten_papers(services):
    """In cs.LG, changed on ten days in a row up to yesterday, and listed three to a page."""
    services.arxiv.page_size = 3
    return [
        services.arxiv.add(in_field(record, "cs.LG"), changed=days_ago(10 - number))
        for number, record in enumerate(SAMPLES[:10])
    ]
