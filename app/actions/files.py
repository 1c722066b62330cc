"""Making and opening campaign files."""

from pathlib import Path
from random import Random

from app.actions.play import Play
from app.models.campaign import Campaign
from app.models.town import CampaignRecord, RulesetRecord
from app.views.defaults import default_ruleset
from rules.refusal import BadInput
from rules.rollers import RandomDice

SUFFIX = ".basetown"


def create_campaign(path: Path, name: str) -> Campaign:
    """Never overwrites."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise BadInput(f"{path} already exists.") from None
    campaign = Campaign(path)
    campaign.create_tables()
    with campaign.transaction():
        CampaignRecord.add(name=name)
        RulesetRecord.add(text="")
        Play(campaign, RandomDice(Random()), overrule=False).set_rules(default_ruleset())
        campaign.journal.forget()
    return campaign


def open_campaign(path: Path) -> Campaign:
    return Campaign(path)
