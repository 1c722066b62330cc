import errno
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from app.actions.files import back_up, create_campaign, open_campaign
from app.folders import campaigns_folder, data_folder
from app.models import backups
from app.ui.launch import open_at_launch
from app.ui.preferences import recent_campaigns, remember_recent
from app.ui.self_test.driver import Driver
from app.ui.widgets.table import Table
from app.ui.window import MainWindow
from app.views.backups import last_good_backup
from app.views.base import format_day, state
from tests.patience import wait_until
from tests.spoiling import SPOILERS, fill_the_disk, note, notes, play_elsewhere, saved_notes, sync

held_by_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows will not delete an open file.")


@pytest.fixture
def new_window(qtbot):
    def make():
        qtbot.addWidget(window := MainWindow())
        window.show_welcome()
        with qtbot.waitExposed(window):
            window.show()
        return window.campaign_files

    return make


@pytest.fixture
def campaign_files(new_window):
    return new_window()


@pytest.fixture
def path(campaign):
    """A closed campaign that has changed since its one backup."""
    note(campaign, "backed up")
    back_up(campaign, "Test")
    note(campaign, "since")
    campaign.close()
    return campaign.path


@pytest.fixture
def playing(campaign_files, path):
    assert campaign_files.open(path)
    settle(campaign_files)
    write(campaign_files, "tonight")
    return campaign_files


def write(campaign_files, text):
    campaign_files.window.runner.run(lambda play: play.log(text))


def settle(campaign_files):
    """The looks that follow an opening, without their pauses."""
    for _ in range(2):
        campaign_files.look()
        if campaign_files.campaign:
            campaign_files.campaign.safekeeping.wait()


def choose(campaign_files, path):
    campaign_files.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    campaign_files.dialog.accept()


def reasons(path):
    return [backup.reason for backup in backups.listed(backups.folder_of(path))]


def test_a_name_is_enough_and_is_never_taken_twice(campaign_files):
    for _ in range(2):
        campaign_files.new("Keep: <b>&")
    assert state(campaign_files.window.runner.campaign).name == "Keep: <b>&"
    assert recent_campaigns() == [campaigns_folder() / f"Keep b &{end}.basetown" for end in (" 2", "")]


def test_the_opening_backup_waits_for_the_first_paint(qtbot, path):
    qtbot.addWidget(window := MainWindow())
    window.campaign_files.open(path)
    window.campaign_files.look()
    assert reasons(path) == ["Test"]
    window.show()
    wait_until(qtbot, lambda: reasons(path) == ["Opened", "Test"])


def test_ending_a_session_backs_up(campaign_files, gm):
    gm.character()
    gm.start_session()
    gm.campaign.close()
    campaign_files.open(gm.campaign.path)
    campaign_files.window.menus.named["End the session"].trigger()
    campaign_files.campaign.safekeeping.wait()
    assert reasons(gm.campaign.path) == ["End of session 1", "Opened"]


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_file_is_left_alone_and_the_last_good_backup_is_offered(campaign_files, path, how):
    spoil, fault = SPOILERS[how]
    spoil(path)
    before = path.read_bytes()
    campaign_files.open(path)
    settle(campaign_files)
    assert campaign_files.window.runner is None
    assert campaign_files.dialog.message.text().startswith(str(fault(path)))
    campaign_files.dialog.ways["Restore that backup"].click()
    assert notes(campaign_files.window.runner.campaign) == ["backed up", "since"]
    assert (campaign_files.campaign.path.parent, path.read_bytes()) == (campaigns_folder(), before)


def test_a_file_that_will_not_open_leaves_the_open_campaign_in_play(playing, path, tmp_path):
    assert not playing.open(tmp_path / "Lost.basetown")
    assert list(playing.dialog.ways) == ["Open another…"]
    playing.dialog.reject()
    write(playing, "on")
    assert saved_notes(path)[-2:] == ["tonight", "on"]


def test_a_read_only_campaign_is_played_in_a_copy(qtbot, campaign_files, path):
    path.chmod(0o444)
    assert not campaign_files.open(path)
    wait_until(qtbot, campaign_files.dialog.isActiveWindow)
    qtbot.keyClick(campaign_files.dialog.focusWidget(), Qt.Key.Key_Return)
    write(campaign_files, "in the copy")
    assert saved_notes(campaigns_folder() / "Test (copy).basetown") == ["backed up", "since", "in the copy"]
    assert saved_notes(path) == ["backed up", "since"]


def test_a_second_window_gets_the_campaign_once_the_first_has_closed(playing, new_window, path):
    assert playing.open(path) and playing.dialog is None
    second = new_window()
    assert not second.open(path)
    assert "already open in another Basetown window" in second.dialog.message.text()
    playing.window.close()
    second.dialog.ways["Try again"].click()
    assert notes(second.window.runner.campaign)[-1] == "tonight"


def test_on_a_full_disk_play_carries_on_elsewhere(playing, path, tmp_path):
    fill_the_disk(playing.campaign)
    write(playing, "long " * 2000)
    assert playing.dialog.message.text().startswith("The disk is full")
    playing.dialog.ways["Save what is open…"].click()
    choose(playing, tmp_path / "Elsewhere")
    write(playing, "on")
    assert saved_notes(tmp_path / "Elsewhere.basetown")[-2:] == ["tonight", "on"]
    assert saved_notes(path)[-1] == "tonight"


@held_by_windows
def test_a_deleted_file_is_noticed_and_can_be_put_back(playing, path):
    path.unlink()
    playing.look()
    assert playing.dialog.title.text() == "The file is gone"
    playing.dialog.ways["Save what is open…"].click()
    choose(playing, path)
    write(playing, "on")
    assert (playing.dialog, saved_notes(path)) == (None, ["backed up", "since", "tonight", "on"])


def test_switching_to_a_file_that_was_replaced_keeps_what_was_open_as_a_backup(playing, path, tmp_path):
    create_campaign(tmp_path / "Theirs.basetown", "Theirs").close()
    shutil.copyfile(tmp_path / "Theirs.basetown", path)
    write(playing, "refused")
    playing.dialog.ways["Open the file as it is now"].click()
    assert state(playing.window.runner.campaign).name == "Theirs"
    settle(playing)
    kept = backups.listed(backups.folder_of(path))[1]
    assert (playing.dialog, kept.reason, saved_notes(kept.path)[-1]) == (None, "Played here, and set aside", "tonight")


@held_by_windows
def test_quitting_after_the_file_has_gone_loses_nothing(playing, path):
    path.unlink()
    playing.window.close()
    assert saved_notes(backups.latest_path(backups.folder_of(path)))[-1] == "tonight"


def test_an_error_is_blamed_on_the_file_only_when_the_file_is_at_fault(qtbot, playing, path):
    playing.window.page._idle.stop()  # or it may read the emptied file before this does
    assert not playing.explains(KeyError("a bug"))
    path.write_bytes(b"")
    assert playing.explains(KeyError("a read that found nothing"))
    wait_until(qtbot, lambda: playing.dialog is not None)
    assert playing.dialog.title.text() == "The file has changed"


def test_a_backup_that_fails_is_told_and_play_goes_on(campaign_files, path):
    shutil.rmtree(data_folder() / "backups")
    (data_folder() / "backups").write_text("in the way")
    campaign_files.open(path)
    settle(campaign_files)
    assert campaign_files.dialog.title.text() == "No backup was made"
    write(campaign_files, "on")
    assert saved_notes(path)[-1] == "on"


def test_save_a_copy_leaves_play_in_the_original(playing, path, tmp_path):
    playing.window.menus.named["Save a copy"].trigger()
    choose(playing, tmp_path / "Copy.basetown")
    write(playing, "on")
    assert (saved_notes(tmp_path / "Copy.basetown")[-1], saved_notes(path)[-1]) == ("tonight", "on")


def test_restore_lists_the_backups_and_opens_one_as_a_copy(qtbot, playing, path):
    game_date = format_day(playing.campaign, 0)
    playing.window.menus.named["Restore"].trigger()
    table = playing.dialog.backups
    cells = [[table.topLevelItem(row).text(column) for column in (1, 3)] for row in range(table.topLevelItemCount())]
    assert cells == [[game_date, "Latest"], [game_date, "Opened"], [game_date, "Test"]]
    qtbot.keyClick(table, Qt.Key.Key_End)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert notes(playing.window.runner.campaign) == ["backed up"]
    with closing(open_campaign(path)) as original:
        original.claim()
        assert notes(original) == ["backed up", "since", "tonight"]


def test_restore_finds_the_backups_of_a_deleted_campaign_from_the_welcome_page(campaign_files, path):
    path.unlink()
    campaign_files.restore()
    campaign_files.dialog.go.click()
    assert notes(campaign_files.window.runner.campaign) == ["backed up", "since"]


def test_new_open_and_open_recent_from_the_file_menu(campaign_files, path, tmp_path):
    ui = Driver(campaign_files.window, tmp_path)
    ui.menu("New campaign")
    ui.write("Fenwick")
    ui.click("Create")
    made = ui.campaign.path
    assert made == campaigns_folder() / "Fenwick.basetown"
    ui.menu("Open")
    ui.find(QLineEdit).setText(str(path))
    ui.top.accept()
    assert ui.campaign.path == path
    recent = campaign_files.window.menus.named["Open recent"].menu()
    recent.aboutToShow.emit()
    assert [action.text() for action in recent.actions()] == [path.stem, "Fenwick"]
    recent.actions()[1].trigger()
    assert ui.campaign.path == made


@held_by_windows
def test_watching_stays_on_after_a_notice(playing, path, tmp_path):
    theirs = play_elsewhere(path, "theirs")
    path.rename(tmp_path / "away")
    playing.look()
    playing.dialog.reject()
    playing.look()
    assert playing.dialog is None
    (tmp_path / "away").rename(path)
    playing.look()
    write(playing, "later")
    sync(theirs, path)
    playing.look()
    assert playing.dialog.title.text() == "The file has changed"
    playing.dialog.reject()
    path.unlink()
    playing.look()
    assert playing.dialog.title.text() == "The file is gone"
    assert saved_notes(backups.latest_path(backups.folder_of(path)))[-1] == "later"


def test_a_newer_version_that_arrives_while_open_is_simply_offered(playing, path):
    shutil.copyfile(play_elsewhere(path, "theirs"), path)
    playing.look()
    playing.dialog.ways["Open the newer version"].click()
    settle(playing)
    assert (playing.dialog, notes(playing.campaign)[-2:]) == (None, ["tonight", "theirs"])


def reopen_after_a_sync(playing, path, *theirs):
    other = play_elsewhere(path, *theirs)
    for text in ("late", "later"):
        write(playing, text)
    playing.close()
    sync(other, path)
    playing.open(path)
    settle(playing)


@pytest.mark.parametrize(
    ("way", "stem", "last"),
    [("Open what was played here", "Test (played here)", "later"), ("Carry on with this file", "Test", "theirs")],
)
def test_both_versions_are_offered_once(playing, path, way, stem, last):
    reopen_after_a_sync(playing, path, "theirs")
    told = "“Test.basetown” lacks 2 actions played on this computer. It has 1 action from elsewhere instead."
    assert playing.dialog.message.text().startswith(told)
    playing.dialog.ways[way].click()
    settle(playing)
    assert (playing.dialog, playing.campaign.path.stem, notes(playing.campaign)[-1]) == (None, stem, last)
    playing.close()
    playing.open(path)
    settle(playing)
    assert (playing.dialog, notes(playing.campaign)[-1]) == (None, "theirs")


def test_a_file_that_is_only_behind_is_brought_up_to_date(playing, path):
    reopen_after_a_sync(playing, path)
    playing.dialog.ways["Bring the file up to date"].click()
    assert saved_notes(last_good_backup(path).path)[-1] == "later"
    settle(playing)
    write(playing, "on")
    assert (playing.dialog, saved_notes(path)[-3:]) == (None, ["late", "later", "on"])


def test_a_last_campaign_on_a_locked_drive_does_not_stop_the_window(campaign_files, path, monkeypatch):
    stat = Path.stat

    def locked(asked, **options):
        if asked == path:
            raise OSError(errno.EIO, "The drive is locked")
        return stat(asked, **options)

    remember_recent(path)
    monkeypatch.setattr(Path, "stat", locked)
    open_at_launch(campaign_files.window, None)
    listed = Driver(campaign_files.window, path.parent).find(Table)
    assert (campaign_files.dialog, listed.topLevelItem(0).text(1)) == (None, "Not found")
    open_at_launch(campaign_files.window, path)
    assert campaign_files.dialog.message.text().startswith("“Test.basetown” cannot be used: the drive is locked.")
    campaign_files.dialog.reject()  # else the next test's dialog opens as its child
