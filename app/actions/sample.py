"""The sample campaign, made by playing real actions from a seed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from msgspec import structs

from app.actions import items, party
from app.actions.chronicle import Note, NoteKind, add_note
from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.downtime.clock import pass_days
from app.actions.downtime.law import Accusation, bring_charge, record_verdict
from app.actions.downtime.orders import give_order
from app.actions.downtime.rulings import end_bout
from app.actions.downtime.sample import give_sample_orders
from app.actions.followers import add_follower
from app.actions.haul import add_find
from app.actions.hiring import hire
from app.actions.market import buy
from app.actions.play import Play, perform
from app.actions.promotion import promote
from app.actions.sample_town_life import settle_in
from app.actions.services import repair, silver
from app.actions.session import end_session, start_session
from app.actions.turns import pass_turn
from app.actions.wounds import wound
from app.views.base import Campaign, ruleset
from app.views.delve import usual_party
from app.views.delvers import delvers, party_below
from app.views.downtime.offers import Timing
from app.views.followers import bands
from app.views.haul import haul
from app.views.people import items_of, roster
from app.views.session import acting
from rules.downtime.activity import NoPlan
from rules.downtime.bout import Ending
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.thieving import Verdict
from rules.money import GP
from rules.people import Alignment, Person, Rank
from rules.refusal import Refused
from rules.rollers import RandomDice
from rules.settlement import DelveReport, ReturnFigures
from rules.sheets import CharacterSheet, FollowerSheet, ItemSheet

SEED = 13
LAWFUL, NEUTRAL, CHAOTIC = Alignment
# Name, player, class, level, Charisma, alignment, gold, hp, AC, weapon, GM notes.
PARTY = (
    ("Aldith Crane", "Nora", "Fighter", 4, 16, LAWFUL, 1400, 24, 2, "Sword", "Owes the castellan a favour."),
    ("Brother Emmet", "Theo", "Cleric", 3, 13, LAWFUL, 4600, 14, 4, "Mace", "Hears the drowned bell in his dreams."),
    ("Magpie", "Priya", "Thief", 5, 12, CHAOTIC, 650, 13, 7, "Dagger", "Has the other half of the silver key."),
    ("Vesper Quill", "Jonas", "Magic-user", 4, 9, NEUTRAL, 9200, 9, 9, "Staff", ""),
    ("Thrain Oakenkeg", "Mei", "Dwarf", 3, 14, LAWFUL, 820, 19, 3, "Battle axe", "Will not go near deep water."),
    ("Ilvessa", "Sam", "Elf", 2, 11, NEUTRAL, 2300, 8, 5, "Spear", ""),
)
NEARLY_LEVELLED = {"Dwarf": 8000}  # XP, so that two delves and a bout bring a level
# Name, master's place in the party, kind, alignment, hp.
VETERANS = (
    ("Osk", 4, "dwarf", LAWFUL, 7),
    ("Tibb", 2, "archer", CHAOTIC, 5),
    ("Noll", 3, "heavy infantry", NEUTRAL, 6),
)
Deed = Callable[[Play, Person], object]


def _buys(**basket: int) -> Deed:
    return lambda play, who: buy(play, who.id, {name.replace("_", " "): packs for name, packs in basket.items()})


def _hires(drinks: int) -> Deed:
    return lambda play, who: hire(play, who.id, play.rules.hiring.drinks[drinks])


def _promotes(play: Play, who: Person) -> None:
    ready = [row for band in bands(play.campaign) if band.master == who for row in band.followers if not row.ineligible]
    promote(play, who.id, ready[0].person.id) if ready else _hires(2)(play, who)


def _sees_the_smith(play: Play, who: Person) -> None:
    weapon = items_of(play.campaign, who.id)[0]
    (repair if weapon.notches else silver)(play, who.id, weapon.id)


def _gather(play: Play) -> None:
    play.name_step("Gather the party")
    play.set_rules(structs.replace(play.rules, town=structs.replace(play.rules.town, name="Gallowmere")))
    goods = {each.name: each for each in play.rules.market.goods}
    ids = []
    for name, player, calling, level, charisma, alignment, gold, hp, ac, weapon, notes in PARTY:
        needed = CharacterSheet(name=name, player=player, class_name=calling, level=level, charisma=charisma)
        sheet = structs.replace(needed, alignment=alignment, purse=gold * GP, hp=hp, ac=ac, weapon=weapon, notes=notes)
        ids.append(party.add_character(play, structs.replace(sheet, xp=NEARLY_LEVELLED.get(calling))))
        for thing in (weapon, "Backpack", "Rations"):
            items.add_item(play, ids[-1], goods[thing].as_item())
    squire = FollowerSheet(name="Hob Tanner", master_id=ids[0], kind="swordsman", class_name="Fighter", delves=3)
    abilities = {"strength": 14, "intelligence": 9, "wisdom": 9, "dexterity": 11, "constitution": 13}
    squire_id = add_follower(play, structs.replace(squire, alignment=LAWFUL, hp=7, xp=900, **abilities))
    for thing in ("Sword", "Chain mail", "Shield"):
        items.add_item(play, squire_id, goods[thing].as_item())
    for name, master, kind, alignment, hp in VETERANS:
        add_follower(
            play, FollowerSheet(name=name, master_id=ids[master], kind=kind, alignment=alignment, hp=hp, delves=2)
        )
    items.add_item(play, ids[2], ItemSheet("Garnet signet ring", price=250 * GP, loot=True))
    wand = ItemSheet("Bone wand", true_name="Wand of cold", charges=4, notes="The word is cut inside the grip.")
    items.add_item(play, ids[3], wand)


def _take_a_month_off(play: Play) -> None:
    _, cleric, thief, _, dwarf, elf = roster(play.campaign).characters
    give_order(play, cleric.id, "congregation", RecruitingPlan("the Lantern Bearer", 1000 * GP), Timing())
    give_order(play, thief.id, "racketeering", NoPlan(), Timing())
    give_order(play, elf.id, "learning", LearningPlan("Light"), Timing())
    give_order(play, dwarf.id, "militia", MilitiaPlan(20, "spear"), Timing())
    pass_days(play, 28)
    bring_charge(play, thief.id, Accusation("receiving stolen goods"))
    record_verdict(play, thief.id, Verdict(acquitted=True, note="The only witness had left town."))


def _win_a_bout(play: Play) -> None:
    dwarf = roster(play.campaign).characters[4]
    bout = give_order(play, dwarf.id, "arena", NoPlan(), Timing())
    assert bout is not None
    pass_days(play, 7)
    end_bout(play, bout, Ending.WON)
    pass_days(play, 2)


class _Evening:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.random = campaign, Random(SEED)

    def do(self, action: Callable[..., object], *arguments: object) -> None:
        perform(self.campaign, lambda play: action(play, *arguments), RandomDice(self.random))

    def start(self) -> None:
        self.do(start_session, [pc.id for pc in roster(self.campaign).characters])

    def turns(self, *deeds: Deed) -> None:
        """One deed a turn. Whoever is refused theirs passes, as they would at the table."""
        for deed in deeds:
            if place := acting(self.campaign):
                with suppress(Refused):
                    self.do(deed, place.character)
                    continue
                self.do(pass_turn)

    def delve(self, gold: int, death: str = "", sold: Sequence[str] = (), stashed: Sequence[str] = ()) -> None:
        self.do(leave_on_delve, usual_party(self.campaign))
        delve_id = party_below(self.campaign, None).id
        for line in (*sold, *stashed):
            self.do(add_find, delve_id, line)
        kept = frozenset(find.id for find in haul(self.campaign, delve_id)[len(sold) :])
        went = delvers(self.campaign)
        unlucky = [who for who in went if who.rank is Rank.HENCHMAN][-1:] if death else []
        notches = {things[0].id: 1 for who in went[::2] if (things := items_of(self.campaign, who.id))}
        figures = ReturnFigures(ruleset(self.campaign).delve.usual_days, gold * GP)
        self.do(
            return_from_delve, DelveReport(figures, {who.id: death for who in unlucky}, notches=notches, stashed=kept)
        )


def play_sample(campaign: Campaign) -> None:
    evening = _Evening(campaign)
    evening.do(_gather)
    evening.start()
    evening.turns(_hires(1), _hires(2), _hires(2), _buys(Oil=4), _buys(Torches=2, Tinder_box=1), _hires(2))
    evening.turns(_buys(Helmet=1), _hires(2), _buys(Holy_water=2), _buys(Rope=1, Grappling_hook=1), _sees_the_smith)
    evening.delve(1250, "Opened the wrong sarcophagus", sold=["3 river pearls 500 each"])
    evening.do(add_note, Note("“It is only a trap if it works twice.” – Magpie", NoteKind.QUOTE, secret=False))
    evening.do(end_session)
    evening.do(_take_a_month_off)
    evening.start()
    evening.turns(_promotes, _promotes, _promotes, _hires(2), _hires(2), _buys(Iron_rations=1))
    evening.delve(1340, stashed=["silver censer 600", "tarnished ring (really ring of water walking)"])
    evening.do(add_note, Note("The bell under the mere rings once for each living soul below.", NoteKind.CLUE))
    evening.do(end_session)
    _Evening(campaign).do(settle_in)
    _Evening(campaign).do(_win_a_bout)
    evening.do(give_sample_orders)
    evening.do(wound, roster(campaign).characters[0].id, 5)
    evening.start()
    evening.turns(_hires(1), _buys(Oil=2), _hires(2), _buys(Arrows=1))
