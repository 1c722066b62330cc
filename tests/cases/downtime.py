"""Runs the cases of downtime."""

from app.actions.downtime import clock, edits, rulings
from app.actions.downtime.orders import give_order
from app.actions.followers import add_follower
from app.views.base import ruleset, today
from app.views.downtime import standing as views
from app.views.downtime.due import next_result
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.orders import Stage, orders_of, run_of
from app.views.downtime.timeline import history
from app.views.people import items_of
from rules.downtime.activity import NoPlan
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.bout import Ending, Stakes
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.sheets import FollowerSheet


class Doer:
    """The character whom a case is about."""

    def __init__(self, run, given, class_name):
        self.run, self.campaign = run, run.campaign
        self.id = run.gm.character(class_name=class_name, level=given["level"], purse=given["purse_cp"])
        self._xp = run.gm[self.id].xp

    def carry_out(self, key, plan, times=1):
        """Gives the order, and advances for as long as it is under way."""
        timing = Timing(times)
        quote = estimate(self.campaign, self.id, key, plan, timing).quote
        self.run.odds = quote and quote.odds
        self.run.act(give_order, self.id, key, plan, timing)
        while (queue := orders_of(self.campaign, self.id)) and queue[0].state is Stage.RUNNING:
            self.run.act(clock.advance, next_result(self.campaign))

    def result(self, **more):
        who, past_runs = self.run.gm[self.id], history(self.campaign, self.id, 1000)
        record = views.standing(self.campaign, self.id)
        return more | {
            "outcome": past_runs[0].result,
            "days": sum(past.ended - past.began for past in past_runs),
            "purse_cp": who.purse,
            "xp": who.xp - self._xp,
            "charge": record.charge,
            "charged": bool(record.charge),
            "library_cp": record.library,
        }


def arena(run, given):
    fighter = Doer(run, given, "Fighter")
    fighter.carry_out("arena", NoPlan())
    [order] = orders_of(run.campaign, fighter.id)
    bout = run_of(run.campaign, order).ruling
    run.act(rulings.set_stakes, order.id, Stakes(bout.stakes.purse, given["bet_cp"]))
    run.act(rulings.end_bout, order.id, Ending.WON if given["wins"] else Ending.LOST)
    return fighter.result(opponent_level=bout.opponents[0].level)


def training(run, given):
    gm, teacher = run.gm, Doer(run, given, "Fighter")
    sheets = [
        FollowerSheet(
            name=f"Pupil {number}",
            master_id=teacher.id,
            kind="archer",
            class_name="Fighter" * bool(level),
            level=level or 1,
        )
        for number, level in enumerate(given["pupils"])
    ]
    pupils = [gm[gm.do(add_follower, sheet, overrule=True)] for sheet in sheets]  # however many there are
    teacher.carry_out("training", TrainingPlan(tuple(pupil.id for pupil in pupils)))
    return teacher.result(pupil_xp=[gm[pupil.id].xp - pupil.xp for pupil in pupils])


def militia(run, given):
    fighter = Doer(run, given, "Fighter")
    fighter.carry_out("militia", MilitiaPlan(given["recruits"], "spear", given["emergency"]))
    return fighter.result(warriors=views.militia(run.campaign)[0].number)


def assassination(run, given):
    thief = Doer(run, given, "Thief")
    thief.carry_out("assassination", AssassinationPlan("", given["hit_dice"], given["guards"], given["wards"]))
    return thief.result()


def theft(run, given):
    thief = Doer(run, given, "Thief")
    thief.carry_out("theft", TheftPlan(given["goods"], "silk" * given["specific"]))
    return thief.result(loads=sum(item.quantity for item in items_of(run.campaign, thief.id)))


def racketeering(run, given):
    thief = Doer(run, given, "Thief")
    thief.carry_out("racketeering", NoPlan(), given["months"])
    return thief.result()


def learn_spell(run, given):
    caster = Doer(run, given, "Magic-user")
    caster.carry_out("learning", LearningPlan("Light", given["spell_level"]))
    return caster.result()


def research(run, given):
    caster = Doer(run, given, "Magic-user")
    run.gm.do(edits.edit_means, caster.id, edits.MeansSheet(given["library_cp"], None, 0))
    caster.carry_out("research", ResearchPlan("Frost Lance", given["spell_level"], given["boosts"], approved=True))
    return caster.result()


def congregation(run, given):
    campaign, rules = run.campaign, ruleset(run.campaign).downtime
    months = [{"spend_gp": 0, "minister": False} | month for month in given["months"]]
    purse = 2 * GP * sum(month["spend_gp"] for month in months)
    leader = run.gm.character(class_name="Cleric", charisma=given["charisma"], purse=purse)
    for month in months:
        run.act(give_order, leader, "congregation", RecruitingPlan("the Sun", month["spend_gp"] * GP))
        if month["minister"]:
            run.act(give_order, leader, "ministering", NoPlan())
        run.act(clock.advance, today(campaign) + rules.common.month)
    congregation = views.congregation_of(campaign, leader)
    return {
        "congregants": congregation.congregants,
        "bond": views.congregation_months(campaign, leader)[-1].bond,
        "energy_cp": congregation.energy,
    }


RUNNERS = {
    runner.__name__: runner
    for runner in (arena, training, militia, assassination, theft, racketeering, learn_spell, research, congregation)
}
