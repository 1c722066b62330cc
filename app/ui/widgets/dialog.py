"""Dialogs. They are opened with `open()`, never `exec()`, and never inside a transaction."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QBoxLayout, QDialog, QFrame, QPushButton, QWidget

from app.actions.play import Action, Play
from app.ui.action_runner import ActionRunner
from app.ui.theme import em
from app.ui.widgets.drafts import DraftKeeper, made_secret
from app.ui.widgets.form import StructForm
from app.ui.widgets.guard import Guard
from app.ui.widgets.keys import with_native_keys
from app.ui.widgets.layout import MARGIN, STRETCH, Part, boxed, column, on_key, row, scrolling
from app.ui.widgets.text import Label, button
from rules.refusal import Refusal
from rules.words import listed

S = TypeVar("S", bound=Struct)
SAVE_DRAFT_MS = 2000
FIELDS_NAMED = 4


class DialogHold(QObject):
    """While a window has one, its dialogs wait unseen: those that were open, and any that opens meanwhile."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._held: list[QDialog] = []
        dialog: QDialog
        for dialog in list(filter(QDialog.isVisible, window.findChildren(QDialog))):
            dialog.hide()
            self.hold(dialog)

    def hold(self, dialog: QDialog) -> None:
        self._held.append(dialog)
        dialog.finished.connect(self._drop)

    def _drop(self) -> None:
        self._held = [dialog for dialog in self._held if dialog is not self.sender()]

    def release(self) -> None:
        self.setParent(None)
        for dialog in self._held:
            dialog.show()


class Dialog(QDialog):
    """A title, a body that scrolls if the screen is too small for it, and a footer. Sizes are in ems."""

    for_players = False  # It may open over the players' view.
    manual_page = ""  # for F1. With none, it is that of the dialog or tab behind.

    def __init__(self, parent: QWidget, title: str, width: float = 30, height: float = 0) -> None:
        super().__init__(QApplication.activeModalWidget() or parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._owner = parent.window()
        self.addActions(self._owner.actions())  # The menus' keys do not reach into a dialog.
        self.setWindowTitle(title)
        self.title = Label(title, "title", wrap=True)
        self._wanted = QSize(em(width), em(height))

    def fill(self, *body: Part, footer: Part) -> None:
        self._body = boxed(column(*body, gap=10))
        self._area = scrolling()
        self.setLayout(layout := column(self.title, (self._area, 1), margin=MARGIN + 4, gap=12))
        self._area.setWidget(self._body)  # only now, so that it is measured with the window's style
        layout.addLayout(column(footer))
        self.fit()

    @property
    def room(self) -> QSize:
        """The most that it may take of the screen."""
        return (self.screen().availableSize() - QSize(20, 50)).expandedTo(self._owner.size() - QSize(20, 20))

    def fit(self) -> None:
        """Grows to what the body needs."""
        layout, margins, room = self.layout(), 2 * (MARGIN + 4), self.room
        assert layout is not None
        width = max(self._wanted.width(), self._body.minimumSizeHint().width() + margins, layout.minimumSize().width())
        inner = min(width, room.width()) - margins
        body = self._body.heightForWidth(inner) if self._body.hasHeightForWidth() else self._body.sizeHint().height()
        whole = layout.totalHeightForWidth(inner + margins) if layout.hasHeightForWidth() else self.sizeHint().height()
        around = whole - self._area.sizeHint().height()
        self._wanted = QSize(width, self._wanted.height())
        self.resize(QSize(width, self._wanted.height() or body + around + 2).boundedTo(room))

    def setVisible(self, visible: bool) -> None:
        hold = (
            self._owner.findChild(DialogHold, options=Qt.FindChildOption.FindDirectChildrenOnly)
            if visible and not self.for_players
            else None
        )
        if isinstance(hold, DialogHold):
            hold.hold(self)
            return
        # Qt overlooks a default that was set before its button joined the dialog, and Enter would press another.
        buttons: list[QPushButton] = list(self.findChildren(QPushButton)) if visible else []
        for usual in [each for each in buttons if each.isDefault()]:
            usual.setDefault(False)
            usual.setDefault(True)
        super().setVisible(visible)

    def keep_fresh(self, runner: ActionRunner, refresh: Callable[[], object]) -> None:
        """Calls `refresh` after each change to the campaign, until the dialog is closed."""
        following = runner.changed.connect(refresh)
        self.finished.connect(lambda: QObject.disconnect(following))

    def cancel_button(self, text: str = "Cancel") -> QPushButton:
        return button(text, self.reject)

    def close_row(self, *beside: Part) -> Part:
        close = button("Close", self.accept, primary=True)
        close.setDefault(True)
        close.setFocus()
        return row(*beside, STRETCH, close)


class DraftNotice(QFrame):
    """Says that the form is not as it usually opens."""

    def __init__(self, start_afresh: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._text = Label("", wrap=True)
        afresh = button("Start afresh", start_afresh, tip="Throws the draft away")
        afresh.setAutoDefault(False)
        self.setLayout(layout := row((self._text, 1), afresh))
        layout.setContentsMargins(10, 4, 4, 4)

    def name_fields(self, names: list[str]) -> None:
        which = f": {listed(names)}" if 0 < len(names) <= FIELDS_NAMED else ""
        self._text.setText(f"Your unsaved draft is back{which}.")


class ActionDialog(Dialog):
    """Ends in one action. A refusal shows beside its button, and what was typed is kept."""

    join: int | None = None  # an undo step that the action should be part of
    slow = ""  # what to say while it runs, if it may take long
    leads_to = ""  # the tab that comes to the front afterwards
    wants_another = False
    can_be_secret = True
    _keeper: DraftKeeper | None = None
    _draft_notice: DraftNotice | None = None

    def __init__(self, runner: ActionRunner, title: str, verb: str, width: float = 30, height: float = 0) -> None:
        super().__init__(runner.window, title, width, height)
        self.runner = runner
        self.guard = Guard(verb, self.submit, self.cancel_button(), stacked=width < 40)
        self.guard.button.setDefault(True)
        on_key(self, "Ctrl+Return; Ctrl+Enter", self.guard.button.click)

    def offer_another(self, text: str) -> None:
        """A second button that does the same, and sets `wants_another` meanwhile."""

        def submit() -> None:
            self.wants_another = True
            self.submit(False)
            self.wants_another = False

        self.another = button(text, submit, tip="Shift+Enter")
        self.guard.add_last(self.another)
        on_key(self, "Shift+Return; Shift+Enter", self.another.click)

    def keep_draft(self, subject: object, basis: object = None, *, within: QWidget | None = None) -> None:
        """Call it once the form is filled. From then on, what is typed outlives Esc, quitting and a crash.

        The draft is offered again only for the same `subject` and `basis`. It takes every named control `within` the
        dialog, and whatever `extra_draft` adds. A dialog that turns to another subject calls this again.
        """
        self._save_draft()
        if self._keeper is None:
            timer = QTimer(self)
            self.finished.connect(self._leave_draft)
            timer.timeout.connect(self._save_draft)
            timer.start(SAVE_DRAFT_MS)
        known_as: object = type(self).__name__, subject, basis
        if self.runner.in_secret and self.can_be_secret:
            known_as = made_secret(self.runner.campaign, known_as)
        self._keeper = DraftKeeper(self.runner.campaign, known_as, within or self, self)
        if restored := self._keeper.restore():
            self._tell_of_draft([field.control[0] for field in restored.fields])
        elif self._draft_notice:
            self._draft_notice.hide()

    def _tell_of_draft(self, names: list[str]) -> None:
        if self._draft_notice is None:
            self._draft_notice, layout = DraftNotice(self._start_afresh), self.layout()
            assert isinstance(layout, QBoxLayout)
            layout.insertWidget(1, self._draft_notice)
        self._draft_notice.name_fields(names)
        self._draft_notice.show()
        self.fit()

    def extra_draft(self) -> Any:
        """What the GM has entered that is in no control. It must be fit for JSON."""
        return None

    def restore_extra(self, extra: Any) -> None:
        """Takes what `extra_draft` gave, as read back from JSON."""

    def _save_draft(self) -> None:
        if self._keeper:
            self._keeper.save()

    def _leave_draft(self, result: int) -> None:
        if self._keeper:
            self._keeper.forget() if result == QDialog.DialogCode.Accepted else self._keeper.save()
        self._keeper = None

    def _start_afresh(self) -> None:
        assert self._keeper and self._draft_notice
        self._keeper.start_afresh()
        self._draft_notice.hide()

    def _succeed(self, result: Any) -> None:
        self._leave_draft(QDialog.DialogCode.Accepted)
        self.finish(result)

    def action(self) -> Action[Any] | None:
        """None while the dialog's own fields are wrong."""
        raise NotImplementedError

    def submit(self, overrule: bool) -> None:
        if action := self.action():
            self.runner.run(
                action,
                overrule=overrule,
                join=self.join,
                slow=self.slow,
                leads_to=self.leads_to,
                on_done=self._succeed,
                on_refusal=self.refuse,
            )
        elif self.isVisible():
            self.fit()

    def finish(self, result: Any) -> None:
        self.accept()

    def refuse(self, refusal: Refusal) -> None:
        self.guard.show_refusal(refusal)
        self.fit()


class FormDialog(ActionDialog, Generic[S]):
    """A long form keeps its draft. With no `subject`, such as an id, any change to what it opens with ends that."""

    def __init__(
        self,
        runner: ActionRunner,
        title: str,
        form: StructForm[S],
        act: Callable[[Play, S], object],
        *,
        verb: str = "Save",
        note: str = "",
        width: float = 30,
        on_done: Callable[[Any], object] | None = None,
        subject: object = None,
        below: Sequence[Part] = (),
        manual_page: str = "",
    ) -> None:
        super().__init__(runner, title, verb, width)
        self.form, self._act, self._on_done, self.manual_page = form, act, on_done, manual_page
        form.changed.connect(lambda: self.guard.show_refusal(None))
        self.fill(
            *([Label(with_native_keys(note), "muted", wrap=True)] if note else []), form, *below, footer=self.guard
        )
        if form.is_long:
            # The title too, since the id of a row that was removed may be used again.
            self.keep_draft((title, *form.editors), form.start if subject is None else subject)
        form.setFocus(Qt.FocusReason.TabFocusReason)

    def action(self) -> Action[Any] | None:
        value = self.form.value()
        return None if value is None else lambda play: self._act(play, value)

    def finish(self, result: Any) -> None:
        super().finish(result)
        if self._on_done:
            self._on_done(result)

    def refuse(self, refusal: Refusal) -> None:
        if self.form.show_refusal(refusal):
            self.fit()
        else:
            super().refuse(refusal)


def tell(parent: QWidget, title: str, text: str) -> Dialog:
    dialog = Dialog(parent, title)
    message = Label(text, wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.fill(message, footer=dialog.close_row())
    dialog.open()
    return dialog
