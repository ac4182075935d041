"""Train, pause, stop, the speed and the settings. The Train menu holds the same actions."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.wording import number_of
from w2vgui.qt.commands import Commands
from w2vgui.qt.widgets.controls import Fold, action, button, column, holder, row
from w2vgui.qt.widgets.dialogs import telling_errors
from w2vgui.qt.widgets.labels import Label, tooltip
from w2vgui.qt.widgets.settings_form import SettingsForm
from w2vgui.workspace.base.training import TrainingState
from w2vgui.workspace.base.training_worker import FULL_SPEED, PACED_SECONDS
from w2vgui.workspace.workspace import Workspace

_SPEEDS = {"¼× speed": 0.25, "½× speed": 0.5, "1× speed": 1.0, "2× speed": 2.0, "4× speed": 4.0}
_SPEEDS["Full speed"] = FULL_SPEED
_SPEED_HELP = (
    f"A short run is spread over {PACED_SECONDS:.0f} seconds at 1×, so that it can be watched. "
    "The vectors are the same at any speed."
)


class TrainingSettings(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._is_editing = False
        self.form = SettingsForm(TrainSettings)
        self.summary = Label(role="muted", wrap=True)
        self._reset = button("Make all automatic", lambda: self.form.set_choices({}), "link")
        self.fold = Fold("Settings", holder(column(self._reset, self.form)))
        self.setLayout(column(self.fold, self.summary, spacing=0))
        self.form.changed.connect(self._edited)
        workspace.choices_changed.connect(self._show_choices)
        workspace.corpus_changed.connect(self._show_automatic)
        self._show_choices()

    def are_valid(self) -> bool:
        """If they aren't, tells the user and unfolds them."""
        with telling_errors(self._workspace):
            self.form.choices()
            return True
        self.fold.set_open(True)
        return False

    def _edited(self) -> None:
        try:
            choices = self.form.choices()
        except W2VError:
            return  # the field itself says what is allowed
        self._is_editing = True
        try:
            self._workspace.set_choices(choices)
        finally:
            self._is_editing = False
        self._show_automatic()

    def _show_choices(self) -> None:
        if not self._is_editing:  # or "0.0" would be rewritten as "0" on the way to "0.05"
            self.form.set_choices(self._workspace.choices)

    def _show_automatic(self) -> None:
        corpus, settings, choices = self._workspace.corpus, self._workspace.settings, self._workspace.choices
        self.setVisible(corpus is not None)
        self.form.show_automatic(settings)
        self._reset.setVisible(bool(choices))
        self.fold.header.setText(
            f"Settings ({len(choices)} set by you)" if choices else "Settings (automatic)"
        )
        self.summary.say(
            f"{corpus.vocabulary.size_at(settings.min_count):,} words × {settings.dim} dimensions, "
            + (f"{settings.blend} runs of " if settings.blend > 1 else f"window {settings.window}, ")
            + number_of(settings.epochs, "epoch")
            if corpus and settings
            else ""
        )


class TrainingControls(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands, settings: TrainingSettings) -> None:
        super().__init__()
        self._workspace, self._settings = workspace, settings
        training = self._training = workspace.training
        self._main = action(self, "", self._train_or_pause, "Ctrl+T")
        self._stop = action(self, "&Stop", training.stop, "Ctrl+.")
        self._skip = action(self, "Skip to &end", training.skip_to_end, "Ctrl+Shift+T")
        self._further = action(self, "", lambda: self._checked(training.carry_on))
        self._more = action(
            self, "Train further on &more text…", lambda: self._checked(commands.train_on_more_text)
        )
        self.menu_actions: list[QAction] = [self._main, self._stop, self._skip, self._further, self._more]

        self.main = button("", self._main.trigger, "primary")
        self.stop = button("Stop", self._stop.trigger, tip="Ends the run and keeps what it has learned.")
        self.skip = button("Skip to end", self._skip.trigger)
        self.further = button("", self._further.trigger)
        self.speed = QComboBox()
        self.speed.setAccessibleName("Speed of training")
        self.speed.setToolTip(tooltip(_SPEED_HELP))
        self.speed.addItems(list(_SPEEDS))
        self.speed.textActivated.connect(lambda text: training.set_speed(_SPEEDS[text]))
        self._pacing = holder(row(self.speed, self.skip))
        self.setLayout(column(row(self.main, self.stop, self.further), self._pacing))
        for signal in (training.changed, workspace.corpus_changed, workspace.model_replaced):
            signal.connect(self._refresh)
        self._refresh()

    def _train_or_pause(self) -> None:
        if self._training.is_idle:
            self._checked(self._training.start)
        elif self._training.is_paused:
            self._training.resume()
        else:
            self._training.pause()

    def _checked(self, begin: Callable[[], None]) -> None:
        if self._settings.are_valid():
            begin()

    def _refresh(self) -> None:
        training, corpus, snapshot = self._training, self._workspace.corpus, self._workspace.snapshot
        is_idle, is_paced = training.is_idle, training.can_be_paced
        busy = {
            TrainingState.PREPARING: "Starting…",
            TrainingState.RUNNING: "Pause",
            TrainingState.PAUSED: "Resume",
        }
        main = busy.get(training.state, "Train again" if snapshot else "Train")
        further = "Carry on" if snapshot and not snapshot.status.finished else "Train further"
        for text, made, pushed in ((main, self._main, self.main), (further, self._further, self.further)):
            made.setText(text)
            pushed.setText(text)
        self._main.setEnabled(corpus is not None or not is_idle)
        self._stop.setEnabled(not is_idle)
        self._skip.setEnabled(not is_idle and training.pace != FULL_SPEED)
        self._further.setEnabled(is_idle and snapshot is not None and corpus is not None)
        self._more.setEnabled(is_idle and snapshot is not None)
        self.stop.setVisible(not is_idle)
        self.further.setVisible(self._further.isEnabled())
        self.skip.setEnabled(self._skip.isEnabled())
        self.speed.setCurrentIndex(
            list(_SPEEDS.values()).index(training.pace if is_paced else training.speed)
        )
        self.skip.setVisible(not is_idle)
        # A speed that the user chose stays in sight, since the next run may be over before it can be changed.
        self._pacing.setVisible(is_paced and (not is_idle or training.speed != 1))
        self.setVisible(self._main.isEnabled())
