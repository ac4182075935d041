"""Where the window's sweeps, stability checks and controls run."""

from psygnal import Signal

from w2vgui.core.progress import Progress
from w2vgui.workspace.workspace import Workspace


class Machines:
    """Never saved: opening someone's project must not decide where text is sent."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self.scheduler: str | None = None

    def use(self, address: str) -> None:
        """A Dask scheduler's address, or nothing for this computer."""
        self.scheduler = address.strip() or None
        self.changed.emit()


def prepare(scheduler: str | None, progress: Progress) -> None:
    """Compiles in another process what local runs will need, since compiling here would freeze the window."""
    if scheduler:
        return
    from w2vgui.training.compiling import compile_aside

    compile_aside(progress)
