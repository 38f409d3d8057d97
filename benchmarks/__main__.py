"""python -m benchmarks NAME [ARGUMENTS]. A benchmark is a module with a function `main`."""

import os
import secrets
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

import django
import typer

NAMES = ["recombine"] + [
    f"{kind}.{module.name}"
    for kind in ("speed", "quality")
    for module in iter_modules([str(Path(__file__).parent / kind)])
    if not module.ispkg
]


def run(name: str, arguments: list[str]) -> None:
    """Django starts offline on an empty scratch folder, so no installation is ever changed."""
    with TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="whypaper.settings",
            DATABASE_URL="",
            WHYPAPER_DATA_DIR=f"{scratch}/data",
            WHYPAPER_OFFLINE="true",
            WHYPAPER_SECRET_KEY=secrets.token_urlsafe(50),
        )
        os.environ.setdefault("WHYPAPER_MEANING_MODEL", "")  # the default install, unless asked
        django.setup()
        module = import_module(f"benchmarks.{name}")
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.pretty_exceptions_enable = False
        app.command(help=module.__doc__)(module.main)
        app(arguments, prog_name=f"python -m benchmarks {name}")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in NAMES:
        sys.exit("\n  ".join(["Usage: python -m benchmarks NAME [--help], where NAME is", *NAMES]))
    run(sys.argv[1], sys.argv[2:])
