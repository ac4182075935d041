"""Gathers the licence of everything that the installer holds. A missing one ends the build."""

import json
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from staging import CONDA_LICENCES

_NAMED_AS_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_TEXTS = Path(__file__).parent / "notices"
_GNU = [Path("/usr/share/common-licenses", name) for name in ("LGPL-3", "GPL-3")]
# For wheels that lack the text of their licence. Qt's hold only the terms of its commercial one.
_SUPPLIED = {
    "pyside6_essentials": [_TEXTS / "Qt.txt", *_GNU],
    "shiboken6": [_TEXTS / "Qt.txt", *_GNU],
    "stopwordsiso": [_TEXTS / "stopwordsiso.txt"],
}
_INTRODUCTION = """\
w2vgui is free software under the MIT licence. It comes with the software and data listed below, each
under its own licence. The folder of the same name holds the terms.

The State of the Union addresses, in sotu, are from The American Presidency Project, by Gerhard Peters
and John T. Woolley, UC Santa Barbara. vc14_runtime is Microsoft's Visual C++ runtime, of which some
packages hold a further copy. distlib supplies w2vgui.exe, and NSIS the installer. The sources
of simplemma's dictionaries are credited in runtime/Lib/site-packages/simplemma-*.dist-info/METADATA.

"""


@dataclass
class Component:
    name: str
    version: str
    licence: str
    texts: list[Path]


def write_licences(runtime: Path, folder: Path, tools: Iterable[Component] = ()) -> None:
    """For a runtime that has been pruned, but still has its records of what was installed."""
    wheels = map(wheel_component, distributions(path=[str(runtime / "Lib" / "site-packages")]))
    components = sorted([*wheels, *_conda_packages(runtime), *tools], key=lambda each: each.name.lower())
    if lacking := [
        each.name for each in components if not (each.texts and all(map(Path.is_file, each.texts)))
    ]:
        sys.exit(f"The licence of {', '.join(lacking)} is missing. Supply it in {Path(__file__).name}.")
    for component in components:
        target = folder / component.name
        target.mkdir(parents=True)
        for number, text in enumerate(component.texts):
            name = text.name if text.suffix.lower() in (".txt", ".rtf", ".docx") else f"{text.name}.txt"
            is_taken = any(path.name.lower() == name.lower() for path in target.iterdir())
            shutil.copyfile(text, target / (f"{number}-{name}" if is_taken else name))
    lines = [f"{each.name:<22}{each.version:<14}{each.licence}\n" for each in components]
    (folder / "README.txt").write_text(_INTRODUCTION + "".join(lines), "utf-8", newline="\r\n")


def wheel_component(wheel: Distribution) -> Component:
    files = [Path(file.locate()) for file in wheel.files or [] if _NAMED_AS_LICENCE.search(str(file))]
    texts = [path for path in files if path.is_file() and path.suffix not in (".py", ".pyc")]
    fields = wheel.metadata
    classifiers = [text for text in fields.get_all("Classifier", []) if text.startswith("License")]
    named = [
        fields.get("License-Expression"),
        *(text.split(" :: ")[-1] for text in classifiers),
        fields.get("License"),
    ]
    licence = next(filter(None, named), "See its folder").splitlines()[0]
    return Component(
        wheel.name, wheel.version, licence, _SUPPLIED.get(wheel.name.lower().replace("-", "_"), texts)
    )


def _conda_packages(runtime: Path) -> Iterator[Component]:
    """Those of which a file is left, where it was or among the DLLs."""
    for path in (runtime / "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        places = [place for file in record["files"] for place in (file, f"DLLs/{Path(file).name}")]
        if any((runtime / place).is_file() for place in places):
            texts = [
                text for text in (runtime / CONDA_LICENCES / record["name"]).rglob("*") if text.is_file()
            ]
            yield Component(record["name"], record["version"], record["license"], sorted(texts))
