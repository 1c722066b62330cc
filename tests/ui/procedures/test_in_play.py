"""The GM's own services, activities, holdings, marks and tables, through the window."""

import pytest
from PySide6.QtWidgets import QLabel

from app.actions.packs import add_town_life
from app.actions.succession import Death, record_death
from app.exchange.importing import import_file
from app.ui.procedures.holding_forms import open_holding_sheet
from app.views.briefing.needs import needs
from app.views.downtime.agenda import open_stops
from app.views.holdings import described_holding, holdings_of, later_steps, marks_of, read_names
from app.views.public.statement import player_statement
from app.views.situations import used_rows
from rules.money import GP
from tests.own import OwnGM
from tests.patience import wait_until
from tests.screen import look, rows

PACK = """
[[service]]
name = "Healing"
cost = "10 x level"
for_others = true
steps = "heal 3"

[[service]]
name = "Moneylender"
about = "A tenth a week."
asks = [{ name = "sum", label = "How much?", kind = "money" }]
steps = '''
gain sum; open "Loan" with -sum; mark "Debtor"
after 30 days: say "A knock."
'''

[[activity]]
name = "Gambling"
days = "2"
cost = "stake"
asks = [{ name = "stake", label = "Stake", kind = "money" }]
steps = '''
if d6 > 4: gain stake x 3; result "Won"
else: result "Lost"
'''

[[holding]]
name = "Loan"
every = 7
steps = "weeks = weeks + 1; grow balance x 10%"

[[holding]]
name = "Room"
every = 7
asks = [{ name = "rent", label = "Rent", kind = "money" }]
steps = "pay rent"

[[table]]
name = "Weather"
dice = "d2"
once = true
rows = [{ from = 1, text = "Rain." }, { from = 2, text = "Sun.", steps = "gain 5" }]
"""


@pytest.fixture
def town(ui):
    gm = OwnGM(ui.campaign)
    gm.define(PACK)
    gm.character("Osric", level=2, hp=10, purse=100 * GP)
    gm.character("Nyx", hp=8, wounds=5, purse=50 * GP)
    gm.start_session()
    ui.runner.changed.emit()
    return gm


def borrow(ui):
    ui.menu("Services")
    ui.panel.services.pick(("Moneylender",))
    ui.press("Enter")
    ui.write("200")
    ui.press("Enter")


def holdings_tab(ui):
    ui.menu("Party")
    ui.panel.lists.setCurrentIndex(1)
    return ui.panel.holdings


def cells(table):
    return [[table.topLevelItem(row).text(place) for place in range(3)] for row in range(table.topLevelItemCount())]


def test_with_no_procedures_nothing_of_them_shows(ui):
    ui.menu("Services")
    assert not ui.panel.services.isVisible()
    ui.menu("Party")
    assert not (ui.panel.party_holdings.isVisible() or ui.window.menus.named["Roll on a table"].isEnabled())


def test_a_service_is_bought_for_another_by_keyboard_and_takes_the_turn(ui, town):
    ui.press("S", "Down", "Enter", "Down")
    assert ui.panel.card.price.text() == "10 gp"
    ui.press("Enter")
    assert (town[1].purse, town[2].wounds, town.turn) == (90 * GP, 2, "Nyx")
    assert town.told() == ["Healing for Nyx (paid by Osric): −10 gp, 3 hit points regained."]
    ui.menu("Undo")
    assert (town[1].purse, town[2].wounds, town.turn) == (100 * GP, 5, "Osric")


def test_a_service_for_the_dead_starts_on_the_latest_of_them(ui, town):
    town.define(PACK + '[[service]]\nname = "Raising"\nfor_others = true\nwho = "dead"\nsteps = "revive"')
    town.do(record_death, 2, Death(), dice={"estate": ["no one"]})
    ui.runner.changed.emit()
    ui.menu("Services")
    starts = []
    for name in ("Raising", "Healing"):
        ui.panel.services.pick((name,))
        starts.append(ui.panel.card.subject.currentText())
    assert starts == ["Nyx (dead)", "Osric"]


def test_a_raising_that_comes_too_late_starts_on_the_dead_and_says_how_late(ui, town):
    town.define('[[service]]\nname = "Raising"\nfor_others = true\nwho = "dead and days_dead < 2"\nsteps = "revive"')
    town.do(record_death, 2, Death(), dice={"estate": ["no one"]})
    town.advance(3)
    ui.runner.changed.emit()
    ui.menu("Services")
    ui.panel.services.pick(("Raising",))
    assert ui.panel.card.subject.currentText() == "Nyx (dead 3 days)"


@pytest.mark.parametrize(("own_coins", "purses"), [(True, [30, 0]), (False, [-20, 50])])
def test_the_dead_pay_what_they_can_for_their_raising(ui, town, own_coins, purses):
    town.define(PACK + '[[service]]\nname = "Raising"\nfor_others = true\nwho = "dead"\ncost = "120"\nsteps = "revive"')
    town.do(record_death, 2, Death(), dice={"estate": ["no one"]})
    ui.runner.changed.emit()
    ui.menu("Services")
    ui.panel.services.pick(("Raising",))
    assert ui.panel.card.from_estate.text() == "Pay 50 gp of it from Nyx's own purse"
    if not own_coins:
        ui.click("Use their own coins first")
    ui.click("Buy it" if own_coins else "Do it anyway")
    assert ([town[who].purse / GP for who in (1, 2)], town[2].status) == (purses, "active")
    assert (town.told() == ["Nyx's own purse pays 50 gp of that."]) == own_coins
    assert not ui.panel.card.from_estate.isVisible()


def test_a_service_that_is_too_dear_can_be_overruled_and_bought_in_secret(ui, town):
    town.do(lambda play: (play.pay(1, -95 * GP, "Lost"), play.log("Lost.")))
    ui.menu("Services")
    ui.panel.services.pick(("Healing",))
    assert "Osric has 5 gp" in ui.text()
    ui.click("Secret from the other players")
    ui.click("Do it anyway")
    assert (town[1].purse, ui.page.latest.entries[0].audience) == (-15 * GP, town[1].player_id)


def test_a_loan_shows_on_the_party_tab_and_is_paid_into_drawn_on_edited_and_closed(ui, town):
    borrow(ui)
    held = holdings_tab(ui)
    assert cells(held.table) == [
        ["Loan", "−200 gp", "8 Thaw, in 7 days"],
        ["Debtor (mark)", "1", ""],
        ["What follows Moneylender", "", "3 Sowing, in 30 days"],
    ]
    assert ui.panel.marks.text() == "Marks: Debtor"
    ui.click("Pay in")
    ui.fill({"Amount": "50"})
    ui.click("Pay")
    ui.click("Draw")
    ui.fill({"Amount": "10"})
    ui.click("Draw")
    ui.click("Do it anyway")
    assert (town[1].purse, holdings_of(ui.campaign, 1)[0].balance) == (260 * GP, -160 * GP)
    held.table.opened.emit()
    ui.fill({"Balance": "-100", "Weeks": "2.5"})
    ui.click("Save")
    [loan] = holdings_of(ui.campaign, 1)
    assert (loan.balance, read_names(loan.names)["weeks"].numerator) == (-100 * GP, 5)
    ui.click("Close this one")
    ui.click("Close it")
    ui.click("Close this one")
    ui.click("Close this one")
    assert (town[1].purse, cells(held.table), marks_of(ui.campaign, 1), later_steps(ui.campaign)) == (
        160 * GP,
        [],
        {},
        [],
    )


def test_a_holding_is_given_to_many_at_once_and_to_the_party(ui, town):
    holdings_tab(ui).new_holding.trigger()
    ui.fill({"Holding": "Room", "Rent": "3"})
    ui.top.owners.ticks |= {None, 2}
    ui.click("Open it")
    town.advance(14)
    assert (town[1].purse, town[2].purse) == (94 * GP, 44 * GP)
    ui.click("Party holdings")
    assert cells(ui.find(type(ui.panel.holdings)).table) == [["Room (3)", "", "22 Thaw, in 7 days"]]


def test_a_debt_and_a_mark_are_written_by_hand(ui, town):
    held = holdings_tab(ui)
    held.new_debt.trigger()
    ui.fill({"Owed to": "The temple", "Amount": "30"})
    ui.click("Add")
    held.new_mark.trigger()
    ui.fill({"Mark": "Renown", "Amount": "2", "For (days)": "3"})
    ui.click("Save")
    assert cells(held.table) == [
        ["Debt to The temple", "−30 gp", ""],
        ["Renown (mark)", "2", "lapses 4 Thaw, in 3 days"],
    ]
    held.table.pick_from(0)
    ui.click("Pay in")
    ui.click("Pay")
    assert (town[1].purse, holdings_of(ui.campaign, 1)) == (70 * GP, [])


def test_an_activity_is_quoted_with_its_odds_and_rolled_with_real_dice(ui, town, qtbot):
    ui.menu("Downtime")
    ui.panel.give_order(1)
    form = ui.top
    form.activities.pick("own:Gambling")
    ui.fill({"Stake": "30"})
    wait_until(qtbot, lambda: not form.quote.own_odds.work.busy)
    assert [(name, str(chance)) for name, chance in form.quote.own_odds.bars.chances] == [
        ("Lost", "2/3"),
        ("Won", "1/3"),
    ]
    assert "Costs 30 gp. Osric has 100 gp." in ui.text()
    ui.click("Give the order")
    ui.runner.set_table_rolls(True)
    ui.panel.next.click()
    ui.write("5")
    ui.press("Enter")
    assert (town[1].purse, town.past_runs(1)) == (160 * GP, [("own:Gambling", 0, 2, "Won")])


def test_a_table_is_rolled_from_the_list_until_it_is_used_up_and_then_reset(ui, town):
    ui.runner.set_table_rolls(True)
    ui.press("Ctrl+T")
    dialog = ui.top
    ui.fill({"For": "Nyx"})
    ui.click("Roll")
    ui.write("2")
    ui.press("Enter")
    assert dialog.told.text() == "Weather for Nyx: Sun. +5 gp.\nWeather for Nyx: d2 = 2"
    assert (town[2].purse, used_rows(ui.campaign)) == (55 * GP, {"Weather": (2,)})
    ui.click("Reset the table")
    assert used_rows(ui.campaign) == {}


def test_the_list_of_tables_says_when_one_starts_afresh_and_when_none_matches(ui, town):
    ui.press("Ctrl+T")
    ui.click("Roll"), ui.click("Roll")
    assert "Each row comes up once; all have, so it starts afresh." in ui.text()
    ui.fill({"Find a table": "zz"})
    assert "No table has that name." in ui.text()


def test_a_secret_holding_says_who_knows_of_it_and_can_be_revealed(ui, town):
    town.open(1, "Loan", secret=True)
    held = holdings_tab(ui)
    assert cells(held.table)[0][0] == "Loan · Private to Osric's player"
    next(action for action in held.table.actions() if action.text() == "Reveal to the players").trigger()
    assert (cells(held.table)[0][0], holdings_of(ui.campaign, 1)[0].audience) == ("Loan", 0)


def test_a_holding_says_why_it_has_no_next_run_and_a_mark_how_much_of_it_lapses(ui, town):
    town.open(1, "Loan")
    town.run(1, 'mark "Gloom" + 1; mark "Gloom" + 2 for 3 days')
    assert [row[2] for row in cells(holdings_tab(ui).table)] == ["Not in the house rules", "2 lapses 4 Thaw, in 3 days"]
    town.define('[[holding]]\nname = "Loan"\non = false')
    ui.runner.changed.emit()
    assert cells(holdings_tab(ui).table)[0][2] == "Switched off"


def test_a_tables_rows_are_listed_with_the_name_of_whom_it_is_rolled_for(ui, town):
    town.define('[[table]]\nname = "Falls"\ndice = "d2"\nrows = [{ from = 1, text = "{name} slips, {d4} times." }]')
    ui.press("Ctrl+T")
    ui.fill({"Find a table": "Falls"})
    assert rows(ui, "Rows") == [["1", "Someone slips, {d4} times."]]
    ui.fill({"For": "Nyx"})
    assert rows(ui, "Rows") == [["1", "Nyx slips, {d4} times."]]


def test_a_table_is_rolled_by_its_name_in_the_dice_box(ui, town):
    ui.menu("Dice box")
    [box] = [each for each in ui.window.children() if each.__class__.__name__ == "DiceBox"]
    box.roll("weather")
    assert ui.find(QLabel, "Result").text().startswith(("Weather: Rain.", "Weather: Sun."))
    assert len(used_rows(ui.campaign)["Weather"]) == 1


def test_a_paused_holding_is_mended_and_tried_again(ui, town):
    borrow(ui)
    town.define(PACK.replace("grow balance x 10%", "grow 1 / (weeks - 1)"))
    assert town.advance(14).arrived
    assert [stop.text for stop in open_stops(ui.campaign)] == [
        "Osric's Loan is paused. Loan, line 1: It divides by zero."
    ]
    town.define(PACK)
    held = holdings_tab(ui)
    assert cells(held.table)[0] == ["Loan", "−200 gp", "Paused"]
    next(action for action in held.table.actions() if action.text() == "Try again").trigger()
    assert cells(held.table)[0] == ["Loan", "−220 gp", "22 Thaw, in 7 days"]


def test_a_service_for_the_dead_turns_to_whoever_dies_while_it_is_picked(ui, town):
    town.define(PACK + '[[service]]\nname = "Raising"\nfor_others = true\nwho = "dead"\nsteps = "revive"')
    ui.runner.changed.emit()
    ui.menu("Services")
    ui.panel.services.pick(("Raising",))
    town.do(record_death, 2, Death(), dice={"estate": ["no one"]})
    ui.runner.changed.emit()
    assert ui.panel.card.subject.currentText() == "Nyx (dead)"


def test_a_question_that_is_not_answered_yet_is_no_fault(ui, town):
    town.do(add_town_life)
    panel = look(ui, "Services")
    panel.services.pick(("The moneylender",))
    assert (panel.card.guard.reason.text(), panel.card.guard.button.isEnabled()) == ("", False)


def test_an_imported_holding_waits_for_its_choices_and_the_form_asks_for_them(ui, town, tmp_path):
    rooms = '{ name = "rooms", label = "Rooms", kind = "choice", choices = { Garret = 2, House = 20 } }'
    town.define(f'[[holding]]\nname = "Digs"\nevery = 7\nasks = [{rooms}]\nsteps = "pay rooms"')
    (sheet := tmp_path / "held.csv").write_text("Owner,Holding,Balance\nOsric,Digs,0")
    import_file(town.campaign, sheet)
    asked = "Osric's Digs has no answer to “Rooms”."
    assert [(need.text, need.urgent) for need in needs(town.campaign)] == [(asked, False)]
    town.advance(7)
    assert [(need.text, need.urgent) for need in needs(town.campaign)] == [(asked, True)]
    assert town.paused == ["Osric's Digs is paused. It has no answer to “Rooms”."]
    open_holding_sheet(ui.runner, holdings_of(town.campaign, 1)[0])
    ui.fill({"Rooms": "House"})
    ui.click("Save")
    assert (town.paused, town.gold(1), needs(town.campaign)) == ([], 80, [])
    assert player_statement(town.campaign, 1).people[0].holdings[0].name == "Digs (House)"


def test_an_event_is_given_its_next_day_and_counts_on_from_there(ui, town):
    town.define('[[event]]\nname = "Harvest"\nevery = 336\nsteps = \'say "Sheaves"\'')
    ui.runner.changed.emit()
    ui.menu("Downtime")
    ui.panel.events.parent().aboutToShow.emit()
    [harvest] = ui.panel.events.actions()
    harvest.trigger()
    ui.fill({"Day": "1", "Year": "1"})
    assert not ui.top.guard.button.isEnabled()
    ui.fill({"Day": "21"})
    ui.click("Set the day")
    town.advance(400)
    assert town.days_of("Harvest:") == [20, 356]


@pytest.mark.parametrize(
    ("typed", "held"),
    [
        ("Lodgings (garret)", "Lodgings: A garret (2 gp)"),
        ("Lodgings: A town house (20 gp)", "Lodgings: A town house (20 gp)"),
        ("Lodgings (a barrel)", "Lodgings (a barrel)"),
    ],
)
def test_an_imported_holdings_name_may_bring_its_choice(town, tmp_path, typed, held):
    town.do(add_town_life)
    (sheet := tmp_path / "held.csv").write_text(f'Owner,Holding,Balance\nOsric,"{typed}",0')
    import_file(town.campaign, sheet)
    assert [described_holding(town.campaign, each) for each in holdings_of(town.campaign, 1)] == [held]
