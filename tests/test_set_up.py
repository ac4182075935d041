"""scripts/bootstrap.py, without installing anything."""

import importlib.util
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"


@pytest.fixture
def bootstrap(tmp_path):
    """As it would be in a checkout whose path, in UTF-8, is not valid in Windows's Western code page."""
    script = tmp_path / "José Ángel" / "scripts" / "bootstrap.py"
    script.parent.mkdir(parents=True)
    script.write_bytes((SCRIPTS / script.name).read_bytes())
    spec = importlib.util.spec_from_file_location("bootstrap", script)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_the_environment_finds_a_checkout_whose_path_has_accents(bootstrap):
    venv.create(bootstrap.ENVIRONMENT, symlinks=sys.platform != "win32")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(bootstrap.ENVIRONMENT)}))
    link = packages / "_editable_impl_w2vgui.pth"
    link.write_text(str(bootstrap.ROOT), encoding="utf-8")
    (bootstrap.ROOT / "in_the_checkout.py").touch()
    bootstrap.link_checkout()
    assert link.read_bytes().isascii()
    command = [bootstrap.PROGRAMS / "python", "-I", "-c", "import in_the_checkout"]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("pip_fails", "system", "expected"),
    [
        (True, "win-amd64", "Check the network"),
        (False, "win32", "64-bit Python"),
        (False, "win-arm64", "x64 build of Python"),
    ],
)
def test_the_network_is_blamed_only_if_pip_can_fetch_nothing(
    bootstrap, monkeypatch, pip_fails, system, expected
):
    bootstrap.PIP = [sys.executable, "-c", f"raise SystemExit({int(pip_fails)})"]
    monkeypatch.setattr(sysconfig, "get_platform", lambda: system)
    message = bootstrap.why_not_installed()
    assert expected in message
    assert ("Check the network" in message) == pip_fails


@pytest.mark.parametrize(("code", "shown"), [(-11, "-11"), (0xC0000005, "0xc0000005")])
def test_a_crash_is_told_and_is_a_failure(bootstrap, monkeypatch, capsys, code, shown):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda _: code)
    assert bootstrap.run(["w2vgui"]) == 1
    assert f"ended abruptly, with code {shown}" in capsys.readouterr().err
