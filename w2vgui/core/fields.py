"""Settings described once. The forms, the flags, the checks and the docs all read these descriptions."""

import dataclasses
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_origin, get_type_hints

from w2vgui.core.errors import W2VError


@dataclass(frozen=True)
class Setting:
    """One field of a settings dataclass. A default of None is chosen from the corpus or the rule."""

    name: str
    kind: type  # bool, int, float, str or tuple (of strings)
    default: Any
    label: str
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    advanced: bool = False

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def checked(self, value: Any) -> Any:
        """`value` as this setting's type, or an error that says what is allowed."""
        if self.kind is tuple and isinstance(value, str):
            return (value,)
        if self.kind is str and isinstance(value, os.PathLike):
            value = os.fspath(value)
        if not self._allows(value):
            raise W2VError(f"{self.label} ({self.flag}) must be {self.allowed}, not {value!r}.")
        return self.kind(value)

    def parsed(self, text: str) -> Any:
        """The checked value that a person means by `text`."""
        value: Any = text
        if self.kind is bool:
            value = {"yes": True, "true": True, "no": False, "false": False}.get(text.lower(), text)
        elif self.kind in (int, float):
            try:
                value = self.kind(text)
            except ValueError:
                value = text
        return self.checked(value)

    @property
    def allowed(self) -> str:
        if self.choices:
            return " or ".join(self.choices)
        if self.kind in (int, float):
            number = "a whole number" if self.kind is int else "a number"
            return f"{number} from {self.low:,.10g} to {self.high:,.10g}"
        return {bool: "yes or no", str: "text", tuple: "a list of texts"}[self.kind]

    def _allows(self, value: Any) -> bool:
        if self.kind in (int, float):
            wanted = numbers.Integral if self.kind is int else numbers.Real
            is_number = isinstance(value, wanted) and not isinstance(value, bool)
            return is_number and self.low <= value <= self.high
        if self.kind is tuple:
            return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
        return isinstance(value, self.kind) and (not self.choices or value in self.choices)


def setting(label: str, help: str, *, default: Any = dataclasses.MISSING, **rules: Any) -> Any:
    """A dataclass field with its description. `rules` are the optional fields of Setting."""
    return dataclasses.field(default=default, metadata={"label": label, "help": help, **rules})


@cache
def describe(settings_type: type) -> dict[str, Setting]:
    hints = get_type_hints(settings_type)
    return {
        field.name: Setting(
            field.name,
            get_origin(hints[field.name]) or hints[field.name],
            None if field.default is dataclasses.MISSING else field.default,
            **field.metadata,
        )
        for field in dataclasses.fields(settings_type)
    }


def checked_choices(settings_type: type, choices: Mapping[str, Any]) -> dict[str, Any]:
    """The user's choices, checked. A None means "choose for me" and is left out."""
    known = describe(settings_type)
    if unknown := [name for name in choices if name not in known]:
        raise W2VError(f"There is no setting called {unknown[0]!r}. The settings are: {', '.join(known)}.")
    return {name: known[name].checked(value) for name, value in choices.items() if value is not None}


class Settings:
    """Base of a frozen settings dataclass, which can never hold a value out of range."""

    def __post_init__(self) -> None:
        own_type: type = type(self)
        for name, described in describe(own_type).items():
            object.__setattr__(self, name, described.checked(getattr(self, name)))
