"""Takes the GM to where a thing is settled."""

from app.actions.awards import gain_level
from app.actions.play import FUND
from app.actions.succession import hand_on_estate
from app.ui.action_runner import ActionRunner
from app.ui.downtime.order_form import OrderDialog
from app.ui.downtime.stops import open_stop
from app.ui.forms.belongings import open_give_coins
from app.ui.forms.gone import open_gone
from app.ui.forms.people import open_sheet
from app.ui.panels.belongings import open_belongings
from app.views.chronicle import entry
from app.views.destinations import Destination, Goal, Spot
from app.views.people import item, person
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
    match goal.spot:
        case Spot.PERSON:
            _show_person(runner, person(campaign, goal.id))
        case Spot.SHEET:
            open_sheet(runner, person(campaign, goal.id))
        case Spot.LEVEL:
            runner.run(lambda play: gain_level(play, goal.id))
        case Spot.ESTATE:
            runner.run(lambda play: hand_on_estate(play, goal.id))
        case Spot.COINS:
            open_give_coins(runner, FUND, goal.id)
        case Spot.NEW_ORDER:
            OrderDialog(runner, goal.id).open()
        case Spot.TIMELINE:
            runner.tab_wanted.emit("Downtime", goal.id)
        case Spot.DAY:
            runner.tab_wanted.emit("Downtime", goal)
        case Spot.CARD:
            runner.tab_wanted.emit("Today", goal)
        case Spot.ENTRY:
            runner.tab_wanted.emit("Chronicle", entry(campaign, goal.id))
        case Spot.ITEM:
            owner_id = item(campaign, goal.id).owner_id
            open_belongings(runner, person(campaign, owner_id) if owner_id else None, goal.id)


def _show_person(runner: ActionRunner, who: Person) -> None:
    if who.status is Status.ACTIVE:
        runner.tab_wanted.emit(TABS[who.rank], who.id)
    else:
        open_gone(runner, who)
