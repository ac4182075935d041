"""Command-line flags made from a settings dataclass."""

import argparse
from collections.abc import Collection
from typing import Any

from w2vgui.core.fields import describe


def add_settings(
    parser: argparse.ArgumentParser, settings_type: type, title: str, only: Collection[str] = ()
) -> None:
    group = parser.add_argument_group(title)
    for setting in describe(settings_type).values():
        if only and setting.name not in only:
            continue
        default = "automatic" if setting.default is None else setting.default
        text = (setting.help + (f" (default: {default})" if default else "")).replace("%", "%%")
        if setting.kind is bool:
            group.add_argument(setting.flag, action=argparse.BooleanOptionalAction, help=text)
        elif setting.kind is tuple:
            group.add_argument(setting.flag, action="append", metavar="TEXT", help=text)
        else:
            value = "|".join(setting.choices) or {int: "N", float: "X", str: "TEXT"}[setting.kind]
            group.add_argument(setting.flag, metavar=value, help=text)


def chosen_settings(args: argparse.Namespace, settings_type: type) -> dict[str, Any]:
    """The settings that the user gave, checked."""
    return {
        name: setting.parsed(value) if isinstance(value, str) else setting.checked(value)
        for name, setting in describe(settings_type).items()
        if (value := getattr(args, name, None)) is not None
    }
