"""What a party sheet would do to the party."""

from app.actions.importing import add_classes, enter_belongings, enter_party
from app.actions.people import MOST_PEOPLE
from app.actions.play import Play
from app.exchange.owner_names import PARTY
from app.exchange.plan import Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.belongings import BelongingsReader, kept_secret
from app.exchange.sheets.facts import CampaignFacts
from app.exchange.sheets.party_reader import PartyReader
from app.exchange.sheets.party_rows import party_rows
from app.exchange.sheets.rows import SheetRow, coin_remarks, data_rows
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign
from rules.people import Status
from rules.refusal import BadInput
from rules.words import listed

IF_ABSENT = {"level": "level 1", "alignment": "Neutral", "purse": "without gold"}
TO_FILL_IN = {
    "player": "A character with no player waits for one, and joins a session once you name them.",
    "charisma": "A missing Charisma counts as 9, and is marked on the Party tab until you fill it in.",
}
HIDDEN_PEOPLE = "Some people stand under a GM-only heading, and the players see everyone in play."
LEAVE_OUT = {"Leave them out": True, "Bring them in, with what they have kept secret": False}
NPCS = "Some rows have NPC for a player, and no master."
LEAVE_NPCS = {"Leave them out": True, "Bring them in, as characters with no player": False}


def plan_party(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    if len(table.rows) > MOST_PEOPLE:
        raise BadInput(f"It has {len(table.rows):,} rows, and a campaign can have {MOST_PEOPLE:,} people in play.")
    lines: list[PlanLine] = []
    notes: list[SheetRow] = []
    reader, records = PartyReader(campaign), data_rows(table, questions, lines)
    # Characters first, so that a follower may stand above their master; and sure matches before namesakes.
    rows = party_rows(records, notes)
    belongings, facts = BelongingsReader(campaign, questions), CampaignFacts(campaign, questions)
    for row in sorted(
        rows, key=lambda row: (row.follower, row.status is not Status.ACTIVE, not reader.knows(row.record))
    ):
        try:
            row.record.check_width()
            things = [kept_secret(each) if row.hidden else each for each in belongings.on_party_row(row.record)]
            if row.shared:
                lines += facts.fund_row(row.record)
                belongings.give(None, PARTY, things, row.record)
            elif row.hidden and reader.is_new(row) and questions.offer(HIDDEN_PEOPLE, LEAVE_OUT):
                lines.append(row.record.skipped("The sheet keeps them from the players, who see everyone in play."))
            elif row.is_npc and reader.is_new(row) and questions.offer(NPCS, LEAVE_NPCS):
                lines.append(row.record.skipped("An NPC, with no player and no master."))
            else:
                lines.append(line := reader.read(row))
                if row.record in reader.people:
                    belongings.give(reader.people[row.record], line.what, things, row.record)
        except BadInput as error:
            if not row.follower and row.status is Status.ACTIVE:
                reader.masters.hold_back(row.record, error)
            # A graveyard often keeps little but the names.
            lines.append(row.record.held_back(error) if row.status is Status.ACTIVE else row.record.skipped(str(error)))
    lines += belongings.lines()
    lines += [line for title in table.titles for line in facts.read(title)]
    lines += facts.fund_in_prose(table.elsewhere)
    for note in notes:
        alone = note.skipped("It stands alone in its row, and is taken for a heading or a note.")
        lines += facts.read(note.whole, note.number) or [alone]
    remarks = coin_remarks(records)
    if assumed := [usual for key, usual in IF_ABSENT.items() if key in reader.unstated]:
        remarks.append(f"Where the sheet does not say, a new character is {listed(assumed)}.")
    remarks += [remark for key, remark in TO_FILL_IN.items() if key in reader.unstated]

    def apply(play: Play) -> None:
        add_classes(play, reader.callings.added)
        enter_belongings(play, belongings.possessions, enter_party(play, reader.entrants))
        facts.apply(play)

    return Plan(table.kind, lines, apply, remarks)
