"""What the window shows when no campaign is open."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from app.actions.files import NewCampaign, present
from app.ui.files.campaign_files import CampaignFiles
from app.ui.preferences import recent_campaigns
from app.ui.theme import em, icon, serif
from app.ui.widgets.compound import Compound
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, boxed, card, column, on_key, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, button

WHERE = "A campaign saves itself as you play, in the Basetown folder in your Documents."
TOWN_LIFE = "With Town life: carousing, a temple, rumours, upkeep, a bank and more"


def _columns(there: set[Path]) -> tuple[Column[Path], ...]:
    return (
        Column[Path]("Campaign", lambda path: path.stem, 15),
        Column[Path]("Folder", lambda path: str(path.parent) if path in there else "Not found", tone=lambda _: "muted"),
    )


class WelcomePage(Compound):
    def __init__(self, campaign_files: CampaignFiles) -> None:
        super().__init__()
        self.form = StructForm(NewCampaign)
        town_life = QCheckBox(TOWN_LIFE)
        create = button(
            "Create",
            lambda: campaign_files.new(new.name, town_life.isChecked()) if (new := self.form.value()) else None,
            primary=True,
        )
        for control in (self.form, town_life):
            on_key(control, "Return; Enter", create.click)
        named = row((self.form, 1), column(create, STRETCH))
        new = card(Label("New campaign", "heading"), named, town_life, _where())
        columns = _columns(present(recent_campaigns()))
        self.recent = Table("Recent campaigns", columns, lambda path: path, "Campaigns that you open are listed here.")
        self.recent.setHeaderHidden(True)
        self.recent.setFixedHeight(em(1.85) * 5 + 6)
        self.recent.show_rows(recent_campaigns())
        self.recent.opened.connect(lambda: self.recent.current and campaign_files.open(self.recent.current))
        reopen = button("Open", self.recent.opened.emit)
        reopen.setVisible(bool(self.recent.rows))
        others = row(button("Try the sample campaign", campaign_files.open_sample), STRETCH)
        others.addWidget(button("Open a file…", campaign_files.choose_and_open))
        others.addWidget(reopen)
        middle = boxed(column(_masthead(), 10, new, card(Label("Carry on", "heading"), self.recent, others), gap=12))
        middle.setFixedWidth(em(44))
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH, margin=em(1)))
        self.home = self.form


def _where() -> Label:
    return Label(WHERE, "muted", wrap=True)


def _masthead() -> QWidget:
    emblem, name = QLabel(), Label("Basetown")
    emblem.setPixmap(icon("basetown").pixmap(em(7), em(7)))
    name.setFont(serif(em(3)))
    words = column(STRETCH, name, Label("Everything between dungeon trips", "muted"), STRETCH, gap=0)
    return boxed(row(STRETCH, emblem, 8, words, STRETCH))


def open_new(campaign_files: CampaignFiles) -> None:
    dialog, form = Dialog(campaign_files.window, "New campaign"), StructForm(NewCampaign)
    town_life = QCheckBox(TOWN_LIFE)

    def create() -> None:
        if new := form.value():
            dialog.accept()
            campaign_files.new(new.name, town_life.isChecked())
        else:
            dialog.fit()

    go = button("Create", create, primary=True)
    go.setDefault(True)
    dialog.fill(form, town_life, _where(), footer=row(STRETCH, dialog.cancel_button(), go))
    form.setFocus(Qt.FocusReason.TabFocusReason)
    dialog.open()
