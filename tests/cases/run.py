"""One case being run."""

from tests.gm import Script, dump

# Dice that only set the scene. A case may give them, but need not.
SCENERY = ("hit_die", "ability", "opponent_hp")


class Run:
    def __init__(self, gm, dice):
        self.gm, self.campaign = gm, gm.campaign
        self.dice = Script(dice, SCENERY)
        self.before = None  # the campaign just before the latest action under test
        self.odds = None  # what the app showed before the roll, by the case's names

    def act(self, action, *args, **kwargs):
        """An action under test. Set the scene with `run.gm.do`."""
        self.before = dump(self.campaign)
        return self.gm.do(action, *args, dice=self.dice, **kwargs)
