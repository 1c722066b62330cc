import os
from random import Random

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import HealthCheck, settings

from app.actions.files import create_campaign
from app.views.defaults import default_ruleset
from tests.gm import GM

settings.register_profile("quick", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test sees the user's settings, backups or documents."""
    monkeypatch.setenv("BASETOWN_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def qapp_cls():
    from app.ui.application import Application

    return Application


@pytest.fixture(scope="session")
def qapp(qapp):
    from tests.fonts import use_dejavu

    use_dejavu(qapp)
    return qapp


@pytest.fixture
def ruleset():
    return default_ruleset()


@pytest.fixture
def campaign(tmp_path):
    campaign = create_campaign(tmp_path / "Test.basetown", "Test")
    yield campaign
    campaign.close()


@pytest.fixture
def gm(campaign):
    return GM(campaign)


@pytest.fixture
def ui(qtbot, gm, tmp_path):
    """A Driver on the real window. Set the scene with `gm`, then call `ui.runner.changed.emit()`."""
    from PySide6.QtCore import QCoreApplication, QEvent

    from app.ui.self_test.driver import Driver
    from app.ui.window import MainWindow

    # A dialog that an earlier test left open would become the parent of this one's first.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    window = MainWindow()
    window.resize(1280, 720)
    window.show_campaign(gm.campaign)
    window.runner.random = Random(0)
    window.show()
    yield Driver(window, tmp_path)
    window.show_welcome()
    window.close()
    window.deleteLater()
