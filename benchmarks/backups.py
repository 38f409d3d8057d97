"""`whypaper backup` and `restore`, beside a plain copy of the data folder.

    python -m benchmarks.backups DATA_DIR [--postgresql URL]

DATA_DIR is on SQLite, and is backed up where it is. URL names an empty database.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.site import MANAGE, print_table, seconds


def measure(data: Path, url: str | None, scratch: Path) -> Iterator[list[str]]:
    def copy() -> None:
        shutil.copytree(data, scratch / "copy")
        os.sync()

    copying = seconds(copy)
    shutil.rmtree(scratch / "copy")
    yield ["Copy the folder of a stopped site", f"{copying:.1f}", "1.0×", "", ""]
    steps = [("backup", data, ""), ("restore", scratch / "sqlite", "")]
    if url:
        steps += [("restore", scratch / "moved", url), ("backup", scratch / "moved", url)]
    for command, folder, database in steps:
        variables = {"WHYPAPER_DATA_DIR": str(folder), "DATABASE_URL": database}
        yield [
            f"`{command}` on {'PostgreSQL' if database else 'SQLite'}",
            *run([*MANAGE, command, str(scratch / "backup")], os.environ | variables, copying),
            f"{(scratch / 'backup').stat().st_size / 1e6:,.0f}",
        ]


def run(command: list[str], environment: dict[str, str], copying: float) -> list[str]:
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    took = time.perf_counter() - start
    return [f"{took:.1f}", f"{took / copying:.1f}×", f"{usage.ru_maxrss / 1e3:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--postgresql", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = list(measure(options.data, options.postgresql, Path(scratch)))
    print_table(["", "Seconds", "÷ copy", "Peak memory, MB", "File, MB"], rows)


if __name__ == "__main__":
    main()
