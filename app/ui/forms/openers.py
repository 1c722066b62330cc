"""The Party tab's forms. Each is imported when it is first opened, so that launch does not wait for it."""

from collections.abc import Collection

from app.actions.play import FUND
from app.ui.action_runner import ActionRunner
from app.views.people import Player
from rules.market import Item
from rules.people import Person


def open_award_xp(runner: ActionRunner, people: Collection[Person]) -> None:
    from app.ui.forms import awards

    awards.open_award_xp(runner, people)


def open_gift(runner: ActionRunner, people: list[Person]) -> None:
    from app.ui.forms import awards

    awards.open_gift(runner, people)


def open_coins(runner: ActionRunner, people: list[Person], sign: int) -> None:
    from app.ui.forms import awards

    awards.open_coins(runner, people, sign)


def open_give_coins(runner: ActionRunner, from_id: int | None, to_id: int | None = FUND) -> None:
    from app.ui.forms import belongings

    belongings.open_give_coins(runner, from_id, to_id)


def open_new_item(runner: ActionRunner, owner_id: int | None) -> None:
    from app.ui.forms import belongings

    belongings.open_new_item(runner, owner_id)


def open_item(runner: ActionRunner, item: Item) -> None:
    from app.ui.forms import belongings

    belongings.open_item(runner, item)


def open_give_item(runner: ActionRunner, item: Item) -> None:
    from app.ui.forms import belongings

    belongings.open_give_item(runner, item)


def open_sell(runner: ActionRunner, item: Item) -> None:
    from app.ui.forms import belongings

    belongings.open_sell(runner, item)


def open_graveyard(runner: ActionRunner) -> None:
    from app.ui.forms import gone

    gone.open_graveyard(runner)


def open_retired(runner: ActionRunner) -> None:
    from app.ui.forms import gone

    gone.open_retired(runner)


def open_new_character(runner: ActionRunner) -> None:
    from app.ui.forms import people

    people.open_new_character(runner)


def open_sheet(runner: ActionRunner, who: Person) -> None:
    from app.ui.forms import people

    people.open_sheet(runner, who)


def open_death(runner: ActionRunner, who: Person) -> None:
    from app.ui.forms import people

    people.open_death(runner, who)


def open_player(runner: ActionRunner, player: Player) -> None:
    from app.ui.forms import people

    people.open_player(runner, player)


def open_wound(runner: ActionRunner, who: Person) -> None:
    from app.ui.forms import wounds

    wounds.open_wound(runner, who)
