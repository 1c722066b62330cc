"""Two campaigns that differ only in their secrets look the same to the players."""

import pytest

from app.actions import delve, hiring
from app.actions.downtime import orders
from app.actions.secrecy import set_secret
from app.exchange.printouts.documents import Document, Request, Who, printout
from app.exchange.printouts.recap import recap
from app.ui.players.contents import PAGES, disclosure
from app.ui.preferences import remember
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.public.bulletin import Disclosure
from rules.money import GP
from rules.people import Alignment
from rules.settlement import DelveReport, ReturnFigures
from tests.audience import SCENES, twin

EVERYTHING = Disclosure(purses=True, morale=True, alignment=True)
HEADLINED = {"", *PAGES} - {"Results"}


@pytest.fixture
def twins(tmp_path):
    pair = twin(tmp_path / "Open.basetown", False), twin(tmp_path / "Secret.basetown", True)
    yield pair
    for gm in pair:
        gm.campaign.close()


@pytest.fixture
def differences(each_sheet):
    def seen(campaign):
        found = {page: [board.grab().toImage() for board in each_sheet(campaign, page)] for page in ("", *PAGES)}
        for document in Document:
            found[document.value + " on paper"] = [
                list(printout(campaign, Request(document, disclosure(), who=who))) for who in Who
            ]
        return found | {"recap": recap(campaign)}

    def between(one, other):
        ours, theirs = seen(one.campaign), seen(other.campaign)
        return {name for name in ours if ours[name] != theirs[name]}

    return between


@pytest.mark.parametrize("disclosed", [Disclosure(), EVERYTHING], ids=["by default", "with everything on"])
def test_secrets_change_no_pixel_printout_or_recap(twins, differences, disclosed):
    remember("players/disclosure", disclosed)
    plain, secret = twins
    assert [(gm[1].purse, gm[2].level, len(gm.queue(3))) for gm in twins] == [(896 * GP, 1, 0), (889 * GP, 2, 1)]
    assert differences(plain, secret) == set()
    for scene in SCENES:
        scene(plain)
        scene(secret)
        assert differences(plain, secret) == set(), scene.__name__


@pytest.mark.parametrize(
    ("words", "changed"),
    [
        ("SECRET clue", HEADLINED),
        ("SECRET bribe", {"Town", "Rosters", "Board", "Roster on paper"}),
        ("reaches level", {*HEADLINED, "Roster on paper", "Downtime sheet on paper"}),
    ],
)
def test_the_comparison_sees_one_revealed_entry(twins, differences, words, changed):
    remember("players/disclosure", EVERYTHING)
    [entry] = entries(twins[1].campaign, search=words)
    twins[1].do(set_secret, entry.id, False)
    assert differences(*twins) == {"Chronicle on paper", "recap", *changed}


def test_a_secret_activity_is_no_orders_until_it_is_revealed(twins, read):
    secret = twins[1]
    assert "Kit\nThief 4\nNo orders" in read(secret.campaign, "Downtime")
    secret.do(orders.set_order_secret, secret.queue(3)[0].id, False)
    assert "Kit\nThief 4\nRunning rackets, again and again" in read(secret.campaign, "Downtime")


def test_the_gms_copies_have_the_secrets(twins):
    text = "".join(piece.html for each in Document for piece in printout(twins[1].campaign, Request(each, for_gm=True)))
    for secret in ("grudge", "target", "dagger", "bribe", "windfall", "ambush", "clue", "of power, 9 charges"):
        assert f"SECRET {secret}" in text


@pytest.mark.parametrize(
    ("disclosed", "shown"),
    [
        (Disclosure(), []),
        (Disclosure(purses=True), ["777 gp"]),
        (Disclosure(morale=True), ["morale 5", "stays on 5 or less"]),
        (Disclosure(alignment=True), ["Chaotic", "alignment: d6 = 6"]),
    ],
)
def test_purses_morale_and_alignment_show_only_when_each_is_turned_on(gm, read, disclosed, shown):
    def everything():
        paper = [piece.html for each in Document for piece in printout(gm.campaign, Request(each, disclosed))]
        return "\n".join(read(gm.campaign, page) for page in PAGES), "\n".join(paper).replace("\u00a0", " ")

    remember("players/disclosure", disclosed)
    osric = gm.character(alignment=Alignment.LAWFUL, purse=782 * GP)
    gm.start_session()
    rolls = {"hire": [7], "hp": [4], "alignment": [6]}
    [archer] = gm.do(hiring.hire, osric, ruleset(gm.campaign).hiring.drinks[0], "archer", dice=rolls)
    in_town = everything()
    gm.do(delve.leave_on_delve, [osric, archer])
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(1, 0)), dice={"morale": [2]})
    telling = ("777 gp", "morale 5", "stays on 5 or less", "Chaotic", "alignment: d6 = 6")
    for before, after in zip(in_town, everything(), strict=True):
        assert [words for words in telling if words.lower() in (before + after).replace("\u00a0", " ").lower()] == shown
    assert not any(words in recap(gm.campaign) for words in telling)
