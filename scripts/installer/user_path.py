"""`add FOLDER` or `remove FOLDER`, on the user's PATH. NSIS would cut a long PATH short."""

import sys
import winreg


def main(action: str, folder: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        entries = [entry for entry in path.split(";") if path and entry.lower() != folder.lower()]
        if action == "add":
            entries.append(folder)
        if entries:
            winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))
        elif path:
            winreg.DeleteValue(key, "Path")


if __name__ == "__main__":
    main(*sys.argv[1:])
