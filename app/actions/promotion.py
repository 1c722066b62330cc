"""An attempt at promotion."""

from app.actions.people import take_out_of_play
from app.actions.play import Play
from app.actions.turns import end_turn
from app.views.followers import check_promoting
from rules.money import money
from rules.people import ABILITIES, Person, Rank, Status
from rules.promotion import Reaction, new_retainer, reaction, reaction_terms
from rules.words import capital, signed


def promote(play: Play, master_id: int, henchman_id: int) -> Reaction:
    master, henchman, rules = play.person(master_id), play.living(henchman_id), play.rules.promotion
    play.name_step(f"Try to promote {henchman.name}")
    play.require(check_promoting(play.campaign, master, henchman))
    result = reaction(reaction_terms(master, henchman, rules, play.rules.charisma), rules, play.dice)
    answers = {
        Reaction.LEAVES: "takes offence and leaves the party",
        Reaction.BARRED: f"refuses, and will not be asked again{' this session' if rules.barred_for_a_session else ''}",
        Reaction.HESITATES: f"hesitates: {signed(henchman.hesitation + rules.hesitation)} on the next try",
        Reaction.PROMOTED: "accepts",
        Reaction.DEVOTED: "accepts with devotion",
    }
    play.pay(master_id, -rules.price, f"Offer to {henchman.name}")
    offer = f"{master.name} spends {money(rules.price)} on an offer to {henchman.name}"
    play.log(f"{offer}, who {answers[result]}.", about=henchman_id)
    if result is Reaction.LEAVES:
        take_out_of_play(play, henchman_id, Status.LEFT, "Took offence at an offer")
    elif result is Reaction.BARRED:
        play.change(henchman_id, barred=True)
    elif result is Reaction.HESITATES:
        play.change(henchman_id, hesitation=henchman.hesitation + rules.hesitation)
    else:
        _make_retainer(play, henchman, rules.devotion if result is Reaction.DEVOTED else 0)
    end_turn(play, master_id)
    return result


def _make_retainer(play: Play, henchman: Person, devotion: int) -> None:
    new = new_retainer(henchman, play.rules.classes, play.rules.promotion, play.rules.abilities, play.dice)
    play.change(
        henchman.id,
        rank=Rank.RETAINER,
        class_id=new.calling.id,
        level=1,
        hp=new.hp,
        ac=new.ac,
        xp=new.xp,
        xp_bonus=new.xp_bonus,
        morale_change=henchman.morale_change + devotion,
        **new.abilities,
    )
    abilities = ", ".join(f"{capital(name[:3])} {new.abilities[name]}" for name in ABILITIES)
    text = f"{henchman.name} is now a retainer: {new.calling.name} 1, {new.hp} hp, {abilities}."
    play.log(text, about=henchman.id, topic="level")
