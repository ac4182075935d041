"""Finds the command, runs it, and turns a failure into one message."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from w2vgui import __version__
from w2vgui.core.errors import W2VError

# Each is a module of this package with `configure(parser)` and `run(args)`. Only the one in use is loaded.
COMMANDS = {
    "demo": "open the window, already training on the built-in sample",
    "vocab": "list a corpus's words and their counts",
    "train": "learn vectors from a corpus",
    "query": "find neighbours, analogies and similarities",
    "export": "write vectors for other tools",
    "map": "draw the words, or write their coordinates",
    "curves": "draw the loss and probe curves, or write their values",
    "axes": "place words along axes such as 'she - he'",
    "passages": "show or export the passages in which words occur",
    "why": "show the contexts that two words share",
    "step": "work out one update by hand",
    "quiz": "make a set of problems with their answers",
    "evaluate": "score vectors on analogy and similarity files",
    "stability": "check which neighbours survive retraining",
    "compare": "rank the words whose use differs between models or corpora",
    "sweep": "train a grid of settings",
    "report": "write one HTML page about a model",
}


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants; keep Python's last flush quiet.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (W2VError, OSError, MemoryError) as error:
        print(f"w2vgui: {str(error) or 'out of memory'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("w2vgui: interrupted", file=sys.stderr)
        return 130
    return 0


def _run(arguments: list[str]) -> None:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser = argparse.ArgumentParser(prog=f"w2vgui {name}", description=COMMANDS[name])
    else:
        name, parser = "window", _top_parser()
    command = import_module(f"w2vgui.cli.{name}")
    command.configure(parser)
    command.run(parser.parse_intermixed_args(arguments))
    sys.stdout.flush()


def _top_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<11}{purpose}" for name, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="w2vgui",
        description="A desktop explorer for word2vec. With no command, it opens the window.",
        epilog=f"commands (each has --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"w2vgui {__version__}")
    return parser
