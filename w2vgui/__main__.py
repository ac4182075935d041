import sys

from w2vgui.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
