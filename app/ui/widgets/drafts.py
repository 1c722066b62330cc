"""What was typed and never saved. It is kept on this computer, for each campaign and subject, until it is used."""

from collections import Counter
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from app.ui.preferences import recall, remember
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Heading, Table
from app.views.base import Campaign

T = TypeVar("T")
FILE = "drafts"
MOST_DRAFTS = 50
Contents = str | bool | list[str]


def _key(campaign: Campaign, subject: object) -> str:
    return msgspec.json.encode([str(campaign.path), subject], enc_hook=str, order="deterministic").decode()


def _all() -> dict[str, Any]:
    return recall("drafts", dict[str, Any], {}, FILE)


def recall_draft(campaign: Campaign, subject: object, kind: type[T]) -> T | None:
    try:
        return msgspec.convert(_all().get(_key(campaign, subject)), kind, str_keys=True)
    except msgspec.ValidationError:
        return None


def remember_draft(campaign: Campaign, subject: object, draft: object) -> None:
    """An empty one is forgotten, and so are the oldest."""
    drafts, key = _all(), _key(campaign, subject)
    if drafts.pop(key, None) or draft:
        remember("drafts", dict([*drafts.items(), *([(key, draft)] if draft else [])][-MOST_DRAFTS:]), FILE)


def made_secret(campaign: Campaign, subject: object) -> object:
    """The subject of a draft that comes back only In secret. It takes over an open one, unless it has its own."""
    secret = "in secret", subject
    if _key(campaign, secret) not in _all() and (draft := _all().get(_key(campaign, subject))):
        remember_draft(campaign, secret, draft)
        remember_draft(campaign, subject, None)
    return secret


def _controls(form: QWidget) -> dict[tuple[str, int], QWidget]:
    """By name, and by place among those of one name."""
    seen: Counter[str] = Counter()
    found: dict[tuple[str, int], QWidget] = {}
    control: QWidget
    for control in form.findChildren(QWidget):
        name: str = control.accessibleName()
        if name and _read(control) is not None:
            found[name, seen[name]] = control
            seen[name] += 1
    return found


def _read(control: QWidget) -> Contents | None:
    match control:
        case QLineEdit():
            return control.text()
        case QPlainTextEdit():
            return control.toPlainText()
        case QCheckBox():
            return control.isChecked()
        case Picker():
            return repr(control.value)
        case Table() if control.tickable:
            return sorted(map(repr, control.ticks))
    return None


def _write(control: QWidget, contents: Contents) -> None:
    """As the GM would, so that the form follows. What is no longer on offer is left out."""
    match control, contents:
        case QLineEdit() as line, str():
            line.setText(contents)
        case QPlainTextEdit() as prose, str():
            prose.setPlainText(contents)
        case QCheckBox() as switch, bool() if switch.isChecked() != contents:
            switch.click()
        case Picker() as picker, str():
            offered = [repr(value) for value, _ in picker.choices]
            if contents in offered:
                picker.setCurrentIndex(offered.index(contents))
        case Table() as table, list():
            keys = [table.key_of(row) for row in table.rows if not isinstance(row, Heading)]
            table.ticks = {key for key in keys if repr(key) in contents}
            table.show_rows(table.rows)
            table.ticked.emit()


class Drafted(Protocol):
    """A form's state that is in none of its controls, as JSON's types."""

    def extra_draft(self) -> Any: ...
    def restore_extra(self, extra: Any) -> None: ...


class FieldDraft(Struct, frozen=True, array_like=True):
    control: tuple[str, int]
    was: Contents | None
    typed: Contents | None


class FormDraft(Struct, frozen=True):
    fields: list[FieldDraft]
    extra_was: Any
    extra: Any


class DraftKeeper:
    """Keeps only what the GM changed, and gives a field back only if the form opens with what it had there before."""

    def __init__(self, campaign: Campaign, subject: object, controls: QWidget, owner: Drafted) -> None:
        self._campaign, self._subject, self._form, self._owner = campaign, subject, controls, owner
        self._opening, self._opening_extra = self._contents(), self._extra()

    def _contents(self) -> dict[tuple[str, int], Contents | None]:
        return {key: _read(control) for key, control in _controls(self._form).items()}

    def _extra(self) -> Any:
        return msgspec.json.decode(msgspec.json.encode(self._owner.extra_draft()))  # as it would be read back

    def changes(self) -> FormDraft | None:
        fields = [FieldDraft(key, self._opening.get(key), now) for key, now in self._contents().items()]
        draft = FormDraft([each for each in fields if each.typed != each.was], self._opening_extra, self._extra())
        return draft if draft.fields or draft.extra != draft.extra_was else None

    def save(self) -> None:
        remember_draft(self._campaign, self._subject, self.changes())

    def forget(self) -> None:
        remember_draft(self._campaign, self._subject, None)

    def restore(self) -> FormDraft | None:
        """Gives what that has changed."""
        if draft := recall_draft(self._campaign, self._subject, FormDraft):
            fresh = {each.control: each.typed for each in draft.fields if self._opening.get(each.control) == each.was}
            self._fill(fresh, draft.extra if draft.extra_was == self._opening_extra else self._opening_extra)
        return self.changes() if draft else None

    def start_afresh(self) -> None:
        self._fill(self._opening, self._opening_extra)
        self.forget()

    def _fill(self, contents: dict[tuple[str, int], Contents | None], extra: Any) -> None:
        if extra != self._extra():
            self._owner.restore_extra(extra)
        controls = _controls(self._form)
        for key, wanted in contents.items():
            if key in controls and wanted is not None and _read(controls[key]) != wanted:
                _write(controls[key], wanted)
                controls = _controls(self._form)  # One field may bring up others.
