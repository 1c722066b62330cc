"""Town life, the pack that comes with the app."""

from random import Random

from msgspec import structs

from app.actions.holdings import join_deposits_to_the_bank
from app.actions.house_rules import check_house_rules
from app.actions.play import Play, perform
from app.views.base import Campaign
from app.views.trials import town_life
from rules.ids import with_ids
from rules.procedures.merging import merged_by_name
from rules.procedures.packs import gathered
from rules.rollers import RandomDice


def begin_with_town_life(campaign: Campaign) -> None:
    perform(campaign, add_town_life, RandomDice(Random()))


def add_town_life(play: Play) -> None:
    """For a campaign with no procedures of its own yet. Any other takes it as an import, which asks first."""
    pack = town_life()
    own = gathered((each.from_pack(pack.name) for each in pack.procedures), [pack.heading])
    rules = with_ids(structs.replace(play.rules, procedures=merged_by_name(play.rules.procedures, own)), play.rules)
    check_house_rules(play.campaign, rules)
    play.name_step(f"Switch on {pack.name}")
    play.set_rules(rules)
    join_deposits_to_the_bank(play)
    play.log(f"{pack.name} is switched on.", secret=True)
