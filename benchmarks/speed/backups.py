"""`whypaper backup` and `restore` on both databases, beside a plain copy of the data folder.

DATA is a data folder on SQLite, and is backed up where it is. --postgresql takes the URL of an
empty database.
"""

import os
import shutil
from pathlib import Path

from benchmarks.tools.measuring import print_table, seconds
from benchmarks.tools.site import scratch_folder, whypaper


def main(data: Path, postgresql: str = "") -> None:
    scratch = scratch_folder()
    copying = seconds(shutil.copytree, data, scratch / "copy") + seconds(os.sync)
    shutil.rmtree(scratch / "copy")
    rows = [["Copy the folder of a stopped site", f"{copying:.1f}", "1.0×", "", ""]]
    steps = [("backup", data, ""), ("restore", scratch / "sqlite", "")]
    if postgresql:
        steps += [(command, scratch / "moved", postgresql) for command in ("restore", "backup")]
    file = scratch / "backup"
    for command, folder, url in steps:
        cost, _ = whypaper(command, file, WHYPAPER_DATA_DIR=str(folder), DATABASE_URL=url)
        name = f"`{command}` on {'PostgreSQL' if url else 'SQLite'}"
        sizes = (f"{each:,.0f}" for each in (cost.megabytes, file.stat().st_size / 1e6))
        rows.append([name, f"{cost.seconds:.1f}", f"{cost.seconds / copying:.1f}×", *sizes])
    print_table(["", "Seconds", "÷ copy", "Peak memory, MB", "File, MB"], rows)
