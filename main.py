"""Starts w2vgui from a checkout: the same as the `w2vgui` command."""

import sys

if __name__ == "__main__":
    from w2vgui.__main__ import main

    sys.exit(main())
