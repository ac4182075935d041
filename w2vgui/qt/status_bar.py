"""The foot of the window: how the training stands, and each job with its progress and a way to cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from w2vgui.qt.widgets.controls import button, row
from w2vgui.qt.widgets.labels import ElidedLabel, Label
from w2vgui.workspace.base.training_worker import FULL_SPEED
from w2vgui.workspace.jobs import Job
from w2vgui.workspace.training.summary import share_done, training_summary
from w2vgui.workspace.workspace import Workspace

_REFRESH_MS = 200
_ANNOUNCEMENT_MS = 4000
_JOBS_SHOWN = 2
_LONGEST_JOB_TEXT = 340


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._announcement, self._fading = "", QTimer(self, interval=_ANNOUNCEMENT_MS, singleShot=True)
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 0, 8, 0)
        self.bar, self.summary = _bar("Training progress"), ElidedLabel(role="muted")
        self.job_views = [_JobView(workspace) for _ in range(_JOBS_SHOWN)]
        self.setMinimumHeight(self.job_views[0].sizeHint().height() + 6)
        self.addWidget(self.bar)
        self.addWidget(self.summary, 1)
        for view in self.job_views:
            self.addPermanentWidget(view)
        timer = QTimer(self, interval=_REFRESH_MS)
        timer.timeout.connect(self.refresh)
        timer.start()
        # Not at once: setting a progress bar repaints the whole window, in the midst of whatever changed.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        for signal in (workspace.jobs.changed, workspace.training.changed, workspace.model_replaced):
            signal.connect(self._refresh_soon)
        workspace.model_replaced.connect(lambda: self._fading.stop())
        workspace.announced.connect(self._announce)
        self.refresh()

    def refresh(self) -> None:
        training, jobs = self._workspace.training, self._workspace.jobs.titled
        status = training.status if training.is_running or training.is_paused else None
        self.bar.setVisible(status is not None)
        # The chosen speed and not the run's, or Skip to end would set the bar back.
        speed = training.speed if training.can_be_paced else FULL_SPEED
        self.bar.setValue(round(1000 * share_done(status, speed)) if status else 0)
        self.summary.setText(
            self._announcement if self._fading.isActive() else training_summary(self._workspace)
        )
        for index, view in enumerate(self.job_views):
            view.show_job(jobs[index] if index < len(jobs) else None)

    def _refresh_soon(self) -> None:
        self._soon.start()

    def _announce(self, text: str) -> None:
        self._announcement = text
        self._fading.start()
        self.refresh()


class _JobView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._key = ""
        self.text, self._bar = Label(), _bar("Progress")
        self.cancel = button("Cancel", lambda: workspace.jobs.cancel(self._key), "link")
        self.setLayout(row(self.text, self._bar, self.cancel))

    def show_job(self, job: Job | None) -> None:
        self.setVisible(job is not None)
        if job:
            self._key = job.key
            text = f"{job.title}: {job.stage}" if job.stage and job.stage != job.title else str(job.title)
            self.text.say_within(text, _LONGEST_JOB_TEXT)
            self._bar.setMaximum(1000 if job.share else 0)  # with no maximum, it only shows that it is busy
            self._bar.setValue(round(1000 * min(job.share, 1)))


def _bar(name: str) -> QProgressBar:
    bar = QProgressBar(maximum=1000, textVisible=False)
    bar.setAccessibleName(name)
    bar.setFixedWidth(120)
    return bar
