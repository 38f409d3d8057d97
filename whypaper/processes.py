"""What the web server and the job worker both need in order to fork."""

from django.db import connections


def disconnect() -> None:
    """A child must not inherit a database connection, or a pool whose threads it lacks."""
    for connection in connections.all():
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
