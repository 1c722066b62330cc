"""Runs the cases of morale, shares, promotion and succession."""

from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.promotion import promote
from app.actions.succession import Death, record_death
from app.views.base import ruleset, state
from app.views.delve import settlement
from app.views.followers import bands, promotion_quote
from rules.people import Alignment, Kin, Status
from rules.settlement import DelveReport, ReturnFigures


def _go_below(run, going):
    run.gm.start_session()
    run.gm.do(leave_on_delve, going, on_credit=True)


def morale(run, given):
    master = run.gm.character(class_name=given["master_class"], alignment=Alignment(given["master_alignment"]))
    henchman = run.gm.follower(master, kind=given["kind"], alignment=Alignment(given["alignment"]))
    _go_below(run, [master, henchman])
    report = DelveReport(ReturnFigures(1, lost=given["lost"], levelled=given["levelled"]))
    stays = settlement(run.campaign, report).survivors[1].chance_to_stay
    run.odds = {outcome: chance for outcome, chance in {"stays": stays, "leaves": 1 - stays}.items() if chance}
    run.act(return_from_delve, report)
    return {"stays": run.gm[henchman].status is Status.ACTIVE}


def shares(run, given):
    gm = run.gm
    # High enough in level that no award in a case is held short of a second level.
    pcs = [gm.character(f"Hero {n}", level=13) for n in range(given["pcs"])]
    master = pcs[0] if pcs else gm.character("Stay-at-home")
    retainers = [gm.follower(master, f"Squire {n}", class_name="Fighter", level=13) for n in range(given["retainers"])]
    henchmen = [gm.follower(master, f"Porter {n}", fee=0) for n in range(given["henchmen"])]
    _go_below(run, [*pcs, *retainers, *henchmen])
    before = {who: gm[who] for who in (*pcs, *retainers, *henchmen)}
    run.dice.scenery += ("morale",)
    run.act(return_from_delve, DelveReport(ReturnFigures(1, given["treasure_cp"], given["xp"])))
    result = {"party_fund_cp": state(run.campaign).fund}
    for rank, people in {"pc": pcs, "retainer": retainers, "henchman": henchmen}.items():
        if people:
            [gains] = {(gm[who].xp - before[who].xp, gm[who].purse - before[who].purse) for who in people}
            result[f"{rank}_xp"], result[f"{rank}_cp"] = gains
    return result


def promotion(run, given):
    master = run.gm.character(purse=given["purse_cp"], charisma=given["charisma"])
    henchman = run.gm.follower(master, delves=given["delves"], hesitation=given["hesitation"])
    run.gm.start_session()
    run.odds = promotion_quote(run.campaign, master, henchman).odds
    outcome = run.act(promote, master, henchman)
    return {"outcome": outcome, "purse_cp": run.gm[master].purse, "hesitation": run.gm[henchman].hesitation}


def succession(run, given):
    dead, retainers = run.gm.character(alignment=Alignment(given["dead_alignment"])), []
    for number, each in enumerate(given["retainers"]):
        kin = ruleset(run.campaign).hiring.hireling(each["kind"]).kin
        calling, alignment = "Fighter" if kin is Kin.HUMAN else kin.capitalize(), Alignment(each["alignment"])
        retainers.append(
            run.gm.follower(dead, f"R{number}", kind=each["kind"], class_name=calling, alignment=alignment)
        )
    run.choose("heir", str(retainers[given["heir"]]))
    run.act(record_death, dead, Death("A case"))
    [band] = bands(run.campaign)
    assert band.master.id == retainers[given["heir"]]
    return {"morale": [row.morale for row in band.followers]}


RUNNERS = {"morale": morale, "shares": shares, "promotion": promotion, "succession": succession}
