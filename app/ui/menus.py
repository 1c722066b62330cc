"""The menu bar, and so every shortcut."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from app.ui import openers
from app.ui.action_runner import ActionRunner
from app.ui.frame import WindowFrame
from app.ui.preferences import recall, recent_campaigns, remember
from app.ui.tabs import TABS, Tab
from app.ui.theme import TEXT_SIZES, THEMES
from app.ui.turn_commands import CLOCK_COMMANDS, TURN_COMMANDS
from app.ui.widgets.keys import bindings
from app.ui.widgets.text import clipped, no_mnemonic
from app.ui.widgets.ticks import add_one_of
from app.views.base import next_redo, next_undo, ruleset
from rules.words import counted

Key = QKeySequence.StandardKey
Role = QAction.MenuRole
STEPS_LISTED = 20


class Menus:
    def __init__(self, window: WindowFrame) -> None:
        self.window = window
        self.named: dict[str, QAction] = {}
        # Those that need a campaign, and what else they need.
        self._needs: dict[QAction, Callable[[ActionRunner], object] | None] = {}
        self._for_players: list[QAction] = []
        self._all: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._campaign(bar.addMenu("&Campaign"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))

    def _add(
        self, menu: QMenu, text: str, run: Callable[[], object], key: str | Key = "", role: Role = Role.NoRole
    ) -> QAction:
        action = QAction(text, menu)
        action.setShortcuts(bindings(key) if isinstance(key, str) else QKeySequence.keyBindings(key))
        action.setMenuRole(role)
        action.triggered.connect(lambda: run())
        menu.addAction(action)
        self.named[text.replace("&", "").rstrip("…")] = action
        self._all.append(action)
        return action

    def _add_for_campaign(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[ActionRunner], object],
        key: str | Key = "",
        applies: Callable[[ActionRunner], object] | None = None,
    ) -> QAction:
        action = self._add(menu, text, lambda: self.window.runner and run(self.window.runner), key)
        self._needs[action] = applies
        return action

    def _submenu(
        self, menu: QMenu, text: str, fill: Callable[[QMenu], object], needs_campaign: bool = False
    ) -> QAction:
        """Filled each time that it opens."""
        submenu = menu.addMenu(text)

        def refill() -> None:
            submenu.clear()
            fill(submenu)

        submenu.aboutToShow.connect(refill)
        action = self.named[text.replace("&", "")] = submenu.menuAction()
        self._all.append(action)
        if needs_campaign:
            self._needs[action] = None
        return action

    def _file(self, menu: QMenu) -> None:
        window, campaign_files = self.window, self.window.campaign_files
        self._add(menu, "&New campaign…", lambda: openers.new_campaign(campaign_files), Key.New)
        self._add(menu, "&Open…", campaign_files.choose_and_open, Key.Open)
        self._submenu(menu, "Open &recent", self._fill_recent)
        self._add(menu, "Open a sample campaign", campaign_files.open_sample)
        menu.addSeparator()
        self._add_for_campaign(menu, "&Save a copy…", lambda _: campaign_files.save_a_copy(), "Ctrl+Shift+S")
        self._add(menu, "Res&tore…", campaign_files.restore)
        menu.addSeparator()
        self._add_for_campaign(menu, "&Import…", openers.import_file, "Ctrl+I")
        self._submenu(menu, "&Export", self._fill_export, needs_campaign=True)
        self._submenu(menu, "Save &for the players", self._fill_handouts, needs_campaign=True)
        self._add_for_campaign(menu, "&Print…", openers.printouts, Key.Print)
        menu.addSeparator()
        self._add_for_campaign(menu, "&Close campaign", lambda _: campaign_files.close(), "Ctrl+W")
        self._for_players.append(self._add(menu, "&Quit", window.close, "Ctrl+Q", Role.QuitRole))

    def _fill_recent(self, menu: QMenu) -> None:
        for path in recent_campaigns():
            menu.addAction(no_mnemonic(path.stem), lambda path=path: self.window.campaign_files.open(path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _fill_export(self, menu: QMenu) -> None:
        from app.exchange.export import TABLES, title_of

        if runner := self.window.runner:
            menu.addAction("Everything, as a workbook…", lambda: openers.export_workbook(runner))
            menu.addSeparator()
            for table in TABLES:
                menu.addAction(f"{title_of(table)}…", lambda table=table: openers.export(runner, table))

    def _fill_handouts(self, menu: QMenu) -> None:
        from app.ui.exchange.handouts import add_handouts

        if runner := self.window.runner:
            add_handouts(menu, runner)

    def _edit(self, menu: QMenu) -> None:
        self._add_for_campaign(
            menu, "&Undo", lambda runner: runner.undo(), Key.Undo, lambda runner: next_undo(runner.campaign)
        )
        redo = self._add_for_campaign(
            menu, "&Redo", lambda runner: runner.redo(), Key.Redo, lambda d: next_redo(d.campaign)
        )
        redo.setShortcuts(
            list(dict.fromkeys([*redo.shortcuts(), *QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y")]))
        )
        undo_back = self._submenu(menu, "Undo &several", self._fill_steps, needs_campaign=True)
        self._needs[undo_back] = lambda runner: next_undo(runner.campaign)
        menu.addSeparator()
        self._add_for_campaign(menu, "Add a &note…", openers.new_note, "N")
        self._add_for_campaign(menu, "Pin a card…", openers.new_card)
        self._add_for_campaign(menu, "S&earch…", lambda runner: openers.search(runner, self.named), "Ctrl+K")
        self._add_for_campaign(
            menu, "&Find in the chronicle", lambda d: d.tab_wanted.emit("Chronicle", "find"), Key.Find
        )
        self._add_for_campaign(menu, "&Copy recap", openers.recap, "Ctrl+Shift+C")
        self._submenu(menu, "Copy a s&tatement", self._fill_statements, needs_campaign=True)
        self._add_for_campaign(menu, "&Paste cells…", openers.paste_cells, "Ctrl+Shift+V")
        self._add_for_campaign(menu, "Paste &orders…", openers.paste_orders, "Ctrl+Shift+O")

    def _fill_statements(self, menu: QMenu) -> None:
        from app.ui.paper.copying import add_statements

        if runner := self.window.runner:
            add_statements(menu, runner)

    def _fill_steps(self, menu: QMenu) -> None:
        if runner := self.window.runner:
            for count, step in enumerate(runner.campaign.journal.undoable(STEPS_LISTED), 1):
                later = f", and {counted(count - 1, 'later step')}" if count > 1 else ""
                menu.addAction(no_mnemonic(clipped(step.label, 60)) + later, lambda count=count: runner.undo(count))

    def _campaign(self, menu: QMenu) -> None:
        for commands in (TURN_COMMANDS, CLOCK_COMMANDS):
            for command in commands:
                self._add_for_campaign(menu, command.label, command.run, command.key, command.applies)
            menu.addSeparator()
        self._add_for_campaign(
            menu, "Table rolls", lambda runner: runner.set_table_rolls(not runner.table_rolls), "Ctrl+Shift+R"
        )
        self.named["Table rolls"].setCheckable(True)
        menu.aboutToShow.connect(lambda: self.named["Table rolls"].setChecked(recall("table_rolls", bool, False)))
        hiding = self._add_for_campaign(menu, "In secret", ActionRunner.toggle_secrecy, "Ctrl+Shift+H")
        hiding.setCheckable(True)
        menu.aboutToShow.connect(lambda: hiding.setChecked(bool(self.window.runner and self.window.runner.in_secret)))
        self._add_for_campaign(
            menu, "Roll on a table…", openers.roll_on_a_table, "Ctrl+T", lambda r: ruleset(r.campaign).procedures.table
        )
        menu.addSeparator()
        self._add_for_campaign(menu, "Add a character…", openers.new_character, "Ctrl+Shift+N")
        self._add_for_campaign(menu, "Graveyard…", openers.graveyard)
        self._add_for_campaign(menu, "Rename the campaign…", openers.rename_campaign)
        self._add_for_campaign(menu, "&House rules…", openers.house_rules, "Ctrl+,")

    def _view(self, menu: QMenu) -> None:
        window = self.window
        for tab in TABS:
            self._add_tab(menu, tab)
        menu.addSeparator()
        self._add_for_campaign(menu, "&Player screen", lambda _: window.players.toggle_screen(), "Ctrl+Shift+P")
        self._submenu(
            menu, "Player screen &options", lambda submenu: window.players.fill_menu(submenu), needs_campaign=True
        )
        blank = self._add_for_campaign(menu, "&Blank the player screen", lambda _: window.players.toggle_blank(), "F9")
        hand_round = self._add_for_campaign(
            menu, "Players' view in this &window", lambda _: window.players.toggle_takeover(), "F5"
        )
        hand_round.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)  # also from the dice box or the manual
        self._for_players += [blank, hand_round]
        self._add(menu, "PIN for the players' view…", lambda: openers.pin(window))
        menu.addSeparator()
        self._add(menu, "&Dice box…", lambda: openers.dice_box(window, window.runner), "Ctrl+D")
        self._submenu(menu, "&Theme", lambda submenu: self._fill_choice(submenu, "theme", THEMES, "{}"))
        self._submenu(menu, "Text &size", lambda submenu: self._fill_choice(submenu, "text_size", TEXT_SIZES, "{}%"))
        self._add(menu, "Larger text", lambda: self._step_text_size(1), "Ctrl+=; Ctrl++")
        self._add(menu, "Smaller text", lambda: self._step_text_size(-1), "Ctrl+-")

    def _add_tab(self, menu: QMenu, tab: Tab) -> None:
        def show(runner: ActionRunner) -> None:
            runner.tab_wanted.emit(tab.title, None)

        self._add_for_campaign(menu, tab.title, show, tab.key, lambda runner: tab.shows(runner.campaign))

    def _fill_choice(self, menu: QMenu, preference: str, values: tuple[Any, ...], wording: str) -> None:
        choices = [(value, wording.format(value)) for value in values]
        chosen = recall(preference, type(values[0]), values[0])
        add_one_of(menu, choices, chosen, lambda value: self._prefer(preference, value))

    def _step_text_size(self, by: int) -> None:
        position = sum(size < recall("text_size", int, TEXT_SIZES[0]) for size in TEXT_SIZES) + by
        self._prefer("text_size", TEXT_SIZES[min(max(position, 0), len(TEXT_SIZES) - 1)])

    def _prefer(self, preference: str, value: object) -> None:
        remember(preference, value)
        self.window.restyle()

    def _help(self, menu: QMenu) -> None:
        window = self.window
        manual = self._add(menu, "&Manual", lambda: openers.manual(window, window.manual_page), "F1")
        window.addAction(manual)  # Dialogs borrow the window's own actions.
        self._add(menu, "&Keyboard shortcuts", lambda: openers.shortcuts(window), "Ctrl+/")
        self._add(menu, "&About Basetown", lambda: openers.about(window), role=Role.AboutRole)

    def refresh(self) -> None:
        runner, taken_over = self.window.runner, self.window.taken_over
        for action in self._all:
            applies = self._needs.get(action)
            enabled = action not in self._needs or (runner is not None and (applies is None or bool(applies(runner))))
            action.setEnabled(enabled and (not taken_over or action in self._for_players))
        for word, find in (("Undo", next_undo), ("Redo", next_redo)):
            step = find(runner.campaign) if runner and not taken_over else None  # A step's name may be a secret.
            self.named[word].setText(f"&{word}: {no_mnemonic(clipped(step.label, 50))}" if step else f"&{word}")
