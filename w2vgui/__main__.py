"""The `w2vgui` command. It imports nothing until it can answer Ctrl-C."""

import sys


def main() -> int:
    try:
        from w2vgui.cli import main as command_line

        return command_line.main()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
