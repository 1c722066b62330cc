"""Takes the GM to where a thing is settled."""

from app.actions.awards import gain_level
from app.actions.succession import hand_on_estate
from app.ui.action_runner import ActionRunner
from app.ui.downtime.order_form import OrderDialog
from app.ui.downtime.stops import open_stop
from app.ui.forms.gone import open_gone
from app.ui.forms.people import open_new_character, open_sheet
from app.ui.forms.shortfall import open_way_to_coins
from app.ui.panels.belongings import open_belongings
from app.ui.procedures.holding_forms import open_holding_sheet
from app.ui.procedures.holdings import open_list
from app.ui.procedures.rolling import open_roll
from app.views.chronicle import entry
from app.views.destinations import Destination, Goal, Landing
from app.views.holdings import holding
from app.views.people import item, person, player
from rules.people import Person, Rank, Status
from rules.stops import Stop

TABS = {Rank.CHARACTER: "Party", Rank.RETAINER: "Retainers", Rank.HENCHMAN: "Henchmen"}


def go_to(runner: ActionRunner, goal: Goal) -> None:
    if isinstance(goal, Stop):
        open_stop(runner, goal)
    else:
        _reach(runner, goal)


def _reach(runner: ActionRunner, goal: Destination) -> None:
    campaign = runner.campaign
    match goal.landing:
        case Landing.PERSON:
            _show_person(runner, person(campaign, goal.id))
        case Landing.SHEET:
            open_sheet(runner, person(campaign, goal.id))
        case Landing.NEW_CHARACTER:
            open_new_character(runner, player(campaign, goal.id).name)
        case Landing.LEVEL:
            runner.run(lambda play: gain_level(play, goal.id))
        case Landing.ESTATE:
            runner.run(lambda play: hand_on_estate(play, goal.id))
        case Landing.COINS | Landing.SAVINGS:
            open_way_to_coins(runner, goal)
        case Landing.NEW_ORDER:
            OrderDialog(runner, goal.id).open()
        case Landing.TIMELINE:
            runner.tab_wanted.emit("Downtime", goal.id)
        case Landing.DAY:
            runner.tab_wanted.emit("Downtime", goal)
        case Landing.CARD:
            runner.tab_wanted.emit("Today", goal)
        case Landing.ENTRY:
            runner.tab_wanted.emit("Chronicle", entry(campaign, goal.id))
        case Landing.HOLDING:
            open_holding_sheet(runner, holding(campaign, goal.id))
        case Landing.SERVICES:
            runner.tab_wanted.emit("Services", goal)
        case Landing.HOLDINGS:
            open_list(runner, person(campaign, goal.id) if goal.id else None)
        case Landing.TABLE:
            open_roll(runner, goal.key)
        case Landing.PROCEDURES:
            from app.ui.house_rules.dialog import open_house_rules

            open_house_rules(runner).turn_to_procedures()
        case Landing.ITEM:
            owner_id = item(campaign, goal.id).owner_id
            open_belongings(runner, person(campaign, owner_id) if owner_id else None, goal.id)


def _show_person(runner: ActionRunner, who: Person) -> None:
    if who.status is Status.ACTIVE:
        runner.tab_wanted.emit(TABS[who.rank], who.id)
    else:
        open_gone(runner, who)
