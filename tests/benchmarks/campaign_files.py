"""Export and import of a long campaign beside a short one: time, and the peak of memory.

    python -m tests.benchmarks.campaign_files

Each command runs as a host would run it, in a process of its own. It needs Linux, for the peak.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

SIZES = (1_000, 100_000)
# Bounded: a hundred times the Events may cost this many times the memory.
MOST_GROWTH = 1.25
# A child's `ru_maxrss` would start from this process's own.
RUN = """
import sys, time
from proscenium.cli import main
main()
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(time.process_time(), int(peak) / 1000, file=sys.stderr)
"""


def measure(*arguments):
    """Seconds of processor time, and megabytes."""
    command = [sys.executable, "-c", RUN, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return tuple(map(float, done.stderr.split()))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PROSCENIUM_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "proscenium.settings"
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        call_command("migrate", verbosity=0)
        from tests.benchmarks.tables import with_a_long_log

        peaks = {"export": [], "import": []}
        for size in SIZES:
            table, file = with_a_long_log(size), Path(folder, f"{size}.zip")
            for name, arguments in (("export", (table.id, file)), ("import", (file,))):
                seconds, peak = measure(f"{name}_campaign", *arguments)
                peaks[name].append(peak)
                print(f"{name} of {size:7,} Events: {seconds:5.1f} s, {peak:4.0f} MB at its peak")
    growth = {name: large / small for name, (small, large) in peaks.items()}
    print(", ".join(f"{name} memory grew {ratio:.2f}×" for name, ratio in growth.items()))
    return max(growth.values()) > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
