"""What the Henchmen and Retainers tabs share: followers by master."""

from collections.abc import Callable

from app.actions.followers import dismiss
from app.ui.action_runner import ActionRunner
from app.ui.forms.people import open_death, open_move, open_sheet
from app.ui.forms.wounds import open_wound
from app.ui.panels.belongings import open_holdings
from app.ui.panels.person_facts import hit_points
from app.ui.widgets.commands import Command
from app.ui.widgets.table import Column, Heading
from app.views.base import Campaign
from app.views.followers import Follower, bands
from app.views.people import roster
from rules.dice import format_score
from rules.people import Person, Rank

NAME = Column[Follower]("Name", lambda row: row.person.name, tip=lambda row: row.person.notes)
ALIGNMENT = Column[Follower]("Alignment", lambda row: row.person.alignment, 5.4)
HP = Column[Follower](
    "HP", lambda row: hit_points(row.person), 3.9, True, tone=lambda r: "bad" if r.person.wounds else ""
)
AC = Column[Follower]("AC", lambda row: row.person.ac, 2.2, right=True)
MORALE = Column[Follower]("Morale", lambda row: row.morale, 4, True, lambda row: format_score(row.morale_terms))


def by_master(campaign: Campaign, rank: Rank) -> list[Follower | Heading]:
    rows: list[Follower | Heading] = []
    for band in bands(campaign):
        if of_rank := [row for row in band.followers if row.person.rank is rank]:
            if band.master:
                rows.append(Heading(band.master.name, f"{len(band.followers)} of {band.slots} followers"))
            else:
                rows.append(Heading("Masterless", "move them to a master, or dismiss them"))
            rows += of_rank
    return rows


def follower_commands(runner: ActionRunner, *own: Command[Follower]) -> list[Command[Follower]]:
    def form(show: Callable[[ActionRunner, Person], object]) -> Callable[[Follower], object]:
        return lambda row: show(runner, row.person)

    return [
        Command("Edit…", form(open_sheet), key="F2"),
        *own,
        Command("Move…", form(open_move), key="M"),
        Command("Dismiss", lambda row: runner.run(lambda play: dismiss(play, row.person.id)), key="Del"),
        Command("Wound or heal…", form(open_wound), key="W", tucked=True),
        Command("Holdings, debts and marks…", form(open_holdings), tucked=True),
        Command("Record death…", form(open_death), tucked=True),
    ]


def buy_gear(runner: ActionRunner, *, tucked: bool = False) -> Command[Follower]:
    return Command(
        "Buy gear",
        lambda row: runner.tab_wanted.emit("Market", row.person),
        lambda row: row.person.master_id in roster(runner.campaign).people,
        tucked=tucked,
    )
