from app.actions.chronicle import Note, NoteKind, Wording, add_note, remove_note, reword
from app.actions.people import gain_or_spend
from app.actions.secrecy import set_secret
from app.views.chronicle import entries, entry, ledger


def test_a_note_is_the_gms_until_revealed_and_can_be_reworded_or_removed(gm):
    note = gm.do(add_note, Note("The bell", NoteKind.CLUE))
    assert (entry(gm.campaign, note).kind, entry(gm.campaign, note).secret) == ("Clue", True)
    gm.do(set_secret, note, False)
    gm.do(reword, note, Wording("<b>The bell</b>"))
    assert (entry(gm.campaign, note).text, entry(gm.campaign, note).secret) == ("<b>The bell</b>", False)
    gm.do(remove_note, note)
    gm.refused("no longer in the chronicle", reword, note, Wording("Gone"))
    gm.refused("Text is needed", add_note, Note(" "))


def test_an_action_cannot_be_removed_and_its_coins_hide_with_it(gm):
    gm.do(gain_or_spend, gm.character(), 5, "")
    latest = entries(gm.campaign)[0].id
    gm.refused("Only a note", remove_note, latest)
    gm.do(set_secret, latest, True)
    assert [line.secret for line in ledger(gm.campaign)] == [True]
    assert gm.campaign.database.execute_sql("SELECT audience FROM ledger").fetchall() == [(-1,)]


def test_an_action_that_nothing_came_of_is_still_no_note(gm):
    gm.refused("Only a note can be removed.", remove_note, gm.do(lambda play: play.log("The bell rings.")))
