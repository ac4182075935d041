"""Whether `w2vgui train` takes ten times as long on ten times the text, and stays within its memory.

The allowance is five vector tables, 4 bytes a word and 400 MB.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from common import Row, flags_for, main, timed, write_copies
from training import STANDARD

COPIES = 10
SLACK = 1.15  # over exact proportion, for the noise of single runs
# A child's peak includes its parent's at the time, so a small process starts the command.
_WITH_PEAK = """
import resource, subprocess, sys
subprocess.check_call([sys.executable, "-m", "w2vgui", *sys.argv[1:]])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def rows(args):
    settings = STANDARD | {"epochs": args.epochs}
    with tempfile.TemporaryDirectory() as folder:
        output, large = (
            Path(folder, "model.w2v"),
            write_copies(args.corpus, COPIES, Path(folder, "large.txt")),
        )
        train(args.corpus, output, settings | {"epochs": 1})  # compiles
        base, summary, peak = train(args.corpus, output, settings)
        yield Row(
            f"Train command, {summary['words']:,} words", base, note=f"{summary['vocabulary']:,} vectors"
        )
        yield memory_row(summary, peak)
        # Copies lift every rare word over the minimum count, so first it is raised to keep the same words.
        for min_count in (settings["min_count"] * COPIES, settings["min_count"]):
            seconds, summary, peak = train(large, output, settings | {"min_count": min_count})
            verdict = "in proportion" if seconds <= SLACK * COPIES * base else "MORE than in proportion"
            note = f"{summary['vocabulary']:,} vectors; {seconds / base:.1f} times as long, {verdict}"
            yield Row(f"Train command, {summary['words']:,} words", seconds, note=note)
            yield memory_row(summary, peak)


def train(text, output, settings):
    """The seconds, the summary and the peak bytes."""
    command = [sys.executable, "-c", _WITH_PEAK, "train", text, "-o", output, "--json", *flags_for(settings)]
    seconds, printed = timed(subprocess.check_output, command, stderr=subprocess.DEVNULL)
    summary, _, peak = printed.strip().rpartition(b"\n")
    return seconds, json.loads(summary), int(peak)


def memory_row(summary, peak):
    allowed = 5 * 4 * summary["vocabulary"] * summary["settings"]["dim"] + 4 * summary["words"] + 400e6
    return Row(
        "Its peak memory", peak / 1e6, "MB", allowed / 1e6, "allowed", "within" if peak <= allowed else "OVER"
    )


if __name__ == "__main__":
    main(rows, lambda parser: parser.add_argument("--epochs", type=int, default=5))
