"""The players' part of the self-test."""

from functools import partial

from PySide6.QtWidgets import QMenu

from app.actions.downtime import clock, rulings
from app.ui.players.board import HEIGHT, WIDTH
from app.ui.self_test.driver import Driver, Unmet
from app.views.downtime.agenda import open_stops
from app.views.people import roster
from rules.stops import StopReason


def choose_option(gm: Driver, label: str) -> None:
    """From View > Player screen options."""
    menu = gm.window.menus.named["Player screen options"].menu()
    assert isinstance(menu, QMenu)
    menu.aboutToShow.emit()
    action = next((each for each in menu.actions() if each.text().startswith(label)), None)
    if action is None:
        raise Unmet(f"the player screen has no option “{label}”")
    action.trigger()
    gm.settle()


def tour_players(gm: Driver) -> None:
    choose_option(gm, f"On {gm.window.screen().name() or 'Display'}")  # not on a projector that may be in use
    gm.click("Player screen")
    screen = gm.window.players.screen
    assert screen is not None
    screen.resize(WIDTH, HEIGHT)
    gm.expect(screen.title == "Town", "the player screen follows play into town")
    gm.shot("players-town", screen)
    for key, title, when in (("B", "Prices", "shops"), ("S", "Services", "wants a service"), ("H", "Hiring", "hires")):
        gm.press(key)
        gm.expect(screen.title == title, f"it turns to {title} while someone {when}")
        gm.press("Esc")
    gm.shot("players-hiring", screen)
    choose_option(gm, "Pin Board")
    gm.expect("Rumours" in screen.texts, "the GM pins the town board")
    gm.shot("players-board", screen)
    choose_option(gm, "Pin Delve")
    gm.expect("Shares" in screen.texts, "the GM pins the last delve's shares")
    gm.shot("players-return", screen)
    choose_option(gm, "Pin Prices")
    gm.expect("Plate mail" in screen.texts, "the GM pins the prices")
    gm.shot("players-prices", screen)
    choose_option(gm, "Pin Rosters")
    gm.expect(roster(gm.campaign).characters[0].name in screen.texts, "the GM pins the rosters")
    gm.shot("players-rosters", screen)
    gm.press("F9")
    gm.expect(screen.blank and not screen.texts, "one key blanks the player screen")
    gm.press("F9", "F5")
    gm.fill({"PIN": "2468", "Once more": "2468"})
    gm.shot("players-pin")
    gm.click("Set the PIN")
    gm.expect(not gm.page.isVisible(), "one key hands the main window to the players")
    gm.shot("players-in-window")
    gm.press("F5", "Enter")
    gm.expect(not gm.page.isVisible(), "a player cannot leave that view")
    gm.write("2468")
    gm.press("Enter")
    gm.expect(gm.page.isVisible(), "the GM's PIN leaves it")

    choose_option(gm, "Pin Downtime")
    gm.runner.run(partial(clock.pass_days, days=5))
    gm.expect("Frost Lance" in " ".join(screen.texts), "open orders are on the player screen")
    gm.expect("steal" not in " ".join(screen.texts).lower(), "a theft is not")
    gm.shot("players-downtime", screen)
    choose_option(gm, "Follow play")
    gm.runner.run(partial(clock.pass_days, days=4))
    bout = next(stop.order_id for stop in open_stops(gm.campaign) if stop.reason is StopReason.RULING)
    assert bout is not None
    gm.runner.run(partial(rulings.fight, order_id=bout, rounds=3))
    gm.expect(screen.title == "Arena", "the player screen follows play into the arena")
    gm.shot("players-arena", screen)
