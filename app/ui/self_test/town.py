"""The town and delve parts of the self-test."""

from app.ui.self_test.driver import Driver
from app.ui.tabs import tabs_of
from app.ui.theme import icon
from app.views.delvers import below
from app.views.people import items_of, roster
from app.views.session import acting, session, sold_out
from app.views.stash import stash
from rules.money import GP
from rules.people import Person, Rank


def _named(gm: Driver, name: str) -> Person:
    return next(who for who in roster(gm.campaign).people.values() if who.name == name)


def _roll(gm: Driver, *naturals: int) -> None:
    for natural in naturals:
        gm.write(str(natural))
        gm.press("Enter")


def tour_tabs(gm: Driver) -> None:
    gm.expect(not icon("market").pixmap(24, 24).isNull(), "SVG icons are drawn")
    gm.expect(len(roster(gm.campaign).characters) == 6 and acting(gm.campaign), "the sample has a visit under way")
    for tab in tabs_of(gm.campaign):
        gm.press(tab.key)
        gm.expect(gm.page.tab == tab, f"{tab.key} shows {tab.title}")
        if tab.title == "Market":
            for wanted in ("chain", "shield", "24 iron sp"):
                gm.write(wanted)
                gm.press("Enter")
            gm.expect(len(gm.panel.packs) == 3, "what is typed goes in the basket")
        gm.shot(tab.icon)
    gm.panel.book.setCurrentIndex(1)
    gm.shot("ledger")
    for item, picture in (("Graveyard", "graveyard"), ("Add a note", "note")):
        gm.menu(item)
        gm.shot(picture)
        gm.press("Esc")
    gm.menu("Close campaign")
    gm.shot("welcome")


def tour_first_visit(gm: Driver) -> None:
    gm.menu("Close campaign")
    gm.write("Self-test")
    gm.press("Enter")
    gm.shot("empty")
    for name, player, charisma in (("Osric", "Ann", "16"), ("Nyx", "Bo", "9")):
        gm.menu("Add a character")
        gm.fill({"Name": name, "Player": player, "Charisma": "19", "Gold": "300 gp 5 sp"})
        gm.click("Add")
        gm.expect("Charisma runs from 3 to 18." in gm.text(), "a wrong field says so in place")
        gm.shot("new-character")
        gm.fill({"Charisma": charisma})
        gm.click("Add")
    gm.click("Start a session")
    gm.shot("attendance")
    gm.press("Enter")
    gm.fill({"Who rolls the dice": "Table rolls"})
    gm.press("H", "Enter")
    gm.shot("roll")
    _roll(gm, 7)
    gm.shot("hiring-choice")
    gm.press("Enter")
    _roll(gm, 4, 1)
    [henchman] = roster(gm.campaign).followers_of(_named(gm, "Osric").id)
    gm.expect((henchman.kind, henchman.hp) == ("heavy infantry", 4), "real dice hire a henchman")
    gm.press("B")
    gm.write("sword")
    gm.press("Enter", "Enter")
    _roll(gm, 1)
    gm.expect(sold_out(gm.campaign) == ["Weapons"] and _named(gm, "Nyx").purse == 290 * GP + 50, "a purchase sells out")
    gm.press("B")
    gm.write("dagger")
    gm.press("Enter")
    gm.expect("Weapons: sold out until next session." in gm.text(), "a refusal gives its reason")
    gm.shot("refusal")
    gm.press("Esc", "P", "S", "Enter")
    _roll(gm, 2)
    gm.expect(items_of(gm.campaign, _named(gm, "Nyx").id)[0].silvered, "a sword is silvered")
    gm.press("Ctrl+Z")
    gm.expect(session(gm.campaign).silverings == 0, "undo reverses it")
    path = gm.campaign.path
    gm.menu("Close campaign")
    gm.window.campaign_files.open(path)
    gm.menu("Redo")
    gm.expect(session(gm.campaign).silverings == 1, "redo works after reopening")


def tour_delve(gm: Driver) -> None:
    gm.press("R")
    gm.shot("promotion")
    gm.press("Esc", "L")
    gm.shot("departure")
    gm.click("Pay and go")
    gm.expect(below(gm.campaign), "the party goes below")
    gm.press("I", "E", "E", "Down", "Down", "W")
    _roll(gm, 2)
    gm.press("A")
    for line in ("1200 gp", "3 rubies 500 each", "jade idol 900", "sword (really cursed -1)", "6 orcs 10 xp each"):
        gm.write(line)
        gm.press("Enter")
    gm.press("Esc")
    gm.expect(gm.panel.haul.total.text() == "3,600 gp and 60 XP", "a haul is typed a line at a time")
    gm.shot("delve")
    party = roster(gm.campaign)
    master = next(
        party.master_of(who) for who in party.in_order() if who.rank is Rank.RETAINER and who.id in below(gm.campaign)
    )
    assert master is not None
    gm.press("K")
    gm.fill({"Treasure": "321 gp 5 sp", "jade idol: goes to": "Stash"})
    gm.click(f"{master.name}: died")
    gm.write("Swallowed by the mere")
    gm.shot("return")
    gm.click("Settle up")
    gm.shot("succession")
    while gm.top.windowTitle() != "Home again":
        gm.click("OK")
    gm.shot("homecoming")
    gm.press("Enter")
    gm.click("Party stash")
    gm.shot("stash")
    gm.click("Sell")
    gm.shot("stash-sale")
    gm.press("Enter", "Esc")
    gm.expect("silver censer" not in [item.name for item in stash(gm.campaign)], "a stashed valuable is sold")
    heirs = [pc for pc in roster(gm.campaign).characters if pc.player_id == master.player_id]
    gm.expect(len(heirs) == 1 and heirs[0].id != master.id, "a retainer succeeds a dead master")
