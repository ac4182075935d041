"""The training settings, folded away under a line that shows what was chosen."""

from PySide6.QtWidgets import QWidget

from w2vgui.core.errors import W2VError
from w2vgui.core.train_settings import TrainSettings
from w2vgui.core.wording import number_of
from w2vgui.qt.widgets.controls import button, column, holder
from w2vgui.qt.widgets.fold import Fold
from w2vgui.qt.widgets.labels import Label
from w2vgui.qt.widgets.settings_form import SettingsForm
from w2vgui.workspace.workspace import Workspace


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
        try:
            self.form.choices()
        except W2VError as error:
            self.fold.set_open(True)
            self._workspace.tell(str(error))
            return False
        return True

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
            f"window {settings.window}, {number_of(settings.epochs, 'epoch')}"
            if corpus and settings
            else ""
        )
