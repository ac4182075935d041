from types import SimpleNamespace

import psutil
import pytest

from w2vgui.core.errors import W2VError
from w2vgui.core.limits import require_memory


@pytest.mark.parametrize(("system", "gigabytes"), [("linux", 3), ("darwin", 8), ("win32", 8)])
def test_the_memory_that_can_be_had(monkeypatch, system, gigabytes):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=8e9, available=2e9))
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=1e9))
    monkeypatch.setattr("w2vgui.core.limits.sys", SimpleNamespace(platform=system))
    require_memory(gigabytes * 10**9, "This", "")
    with pytest.raises(W2VError, match=f"need 9.0 GB of memory; {gigabytes}.0 GB can be had"):
        require_memory(9 * 10**9, "This", "")
