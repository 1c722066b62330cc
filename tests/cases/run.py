"""One case being run."""

from tests.gm import Script, dump

# Dice that only set the scene. A case may give them, but need not.
SCENERY = ("hit_die", "ability", "opponent_hp")
# What a case need not say.
USUAL = {
    "purse_cp": 0,
    "level": 1,
    "charisma": 10,
    "master_class": "Fighter",
    "kind": "archer",
    "goods": "common",
    "months": 1,
    **dict.fromkeys(("alignment", "master_alignment", "dead_alignment"), "Neutral"),
    **dict.fromkeys(("followers", "attempts", "drinks_gp", "earlier", "notches", "lost", "levelled"), 0),
    **dict.fromkeys(("xp", "treasure_cp", "retainers", "henchmen", "delves", "hesitation"), 0),
    **dict.fromkeys(("bet_cp", "guards", "wards", "library_cp", "boosts"), 0),
    **dict.fromkeys(("emergency", "specific"), False),
    "sold_out": (),
}


class Run:
    def __init__(self, gm, dice):
        self.gm, self.campaign = gm, gm.campaign
        self.dice = Script(dice, SCENERY)
        self.before = None  # the campaign just before the latest action under test
        self.odds = None  # what the app showed before the roll, by the case's names

    def choose(self, name, key):
        """What the GM picks if the question comes up."""
        self.dice.answers[name] = [key]

    def act(self, action, *args, **kwargs):
        """An action under test. Set the scene with `run.gm.do`."""
        self.before = dump(self.campaign)
        return self.gm.do(action, *args, dice=self.dice, **kwargs)
