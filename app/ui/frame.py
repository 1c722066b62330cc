"""What the main window offers to its menus: the campaign, its files and the players' screens."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.files.campaign_files import CampaignFiles
from app.views.base import Campaign

if TYPE_CHECKING:
    from app.ui.players.control import Players


class WindowFrame(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.runner: ActionRunner | None = None
        self.campaign_files = CampaignFiles(self, self.show_campaign, self.show_welcome)

    @cached_property
    def players(self) -> "Players":
        from app.ui.players.control import Players

        players = Players(self, self.take_over)
        players.attach(self.runner)
        return players

    @property
    def manual_page(self) -> str:
        """Where the manual explains what is showing."""
        raise NotImplementedError

    @property
    def taken_over(self) -> bool:
        raise NotImplementedError

    def take_over(self, widget: QWidget | None) -> None:
        raise NotImplementedError

    def show_campaign(self, campaign: Campaign) -> None:
        raise NotImplementedError

    def show_welcome(self) -> None:
        raise NotImplementedError

    def restyle(self) -> None:
        raise NotImplementedError
