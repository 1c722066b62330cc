import pytest

from app.actions.party import retire
from app.actions.play import undo
from app.views.backups import backups_in, series_of
from app.views.people import roster
from rules.people import Alignment, Kin, Rank
from tests.gm import dump
from tests.workbooks import ods, xlsx

HEADER = "Name,Player,Class,Level,Charisma,Alignment,XP,Gold"
ROWS = [
    HEADER.split(","),
    ["Zoë d’Ys", "Ann", "Magic-user", 3, 15, "Lawful", 9100, 1200.35],
    ["Nyx", "Ben", "Thief", 1, 9, "Chaotic", 0, 0.5],
]
PLAIN = "".join(",".join(map(str, row)) + "\r\n" for row in ROWS)
SAME_PARTY = {
    "utf-8": PLAIN,
    "utf-8 from Excel": PLAIN.encode("utf-8-sig"),
    "Windows": PLAIN.encode("cp1252"),
    "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "macOS": PLAIN.replace("ë", "e\u0308").replace("\r\n", "\r"),
    "separator hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace("1200.35", "1.200,35").replace("0.5", "0,5"),
    "shorthand": "Our party, spring\n\nAL,Deity,CHA,PC,Lvl,played by,EXP,class,Purse\n"
    'L,Sun,15 (+1),Zoë d’Ys,3rd,Ann,"9,100",MU,"1,200 gp 3 sp 5 cp"\n,,,,\nchaos,,9,Nyx,1,Ben,-,THF,5 sp\n'
    ",,,Total,,,9100,,1200.85\n",
    "class with level, coins apart": "Character,Name (player),Player,Class/Level,Cha mod,Cha,Align.,XP,GP,SP,CP\n"
    "Zoë d’Ys,,Ann,M-U 3,+1,15,LG,9100/10000,1200,3,5\nNyx,,Ben,T1,0,9,CE,0,,5,\n",
    "xlsx": xlsx(Cover=[["Notes", "for the GM"]], Party=[["Party"], [], *ROWS]),
    "ods": ods(ROWS),
    "platinum and electrum": "Name,Player,Class,Lvl,Cha,AL,XP,PP,GP,EP,CP\n"
    "Zoë d’Ys,Ann,MU,3,15,L,9100,200,199,2,35\nNyx,Ben,T,1,9,C,0,,,1,\n",
    "a column for each": "The party\n" + "\n".join(";".join(map(str, row)) for row in zip(*ROWS, strict=True)),
    "a header of two rows": "Name,Player,Class,Lvl,AL,XP,Abilities,,Money,\n,,,,,,STR,CHA,GP,CP\n"
    "Zoë d’Ys,Ann,MU,3,L,9100,8,15,1200,35\nNyx,Ben,T,1,C,0,8,9,,50\n",
    "a name that is the player's": PLAIN.replace("Name,Player", "Character,Name"),
    "two purses": PLAIN.replace("Gold", "Gold (carried),Gold (bank)"),
    "results of formulas": PLAIN.replace("9100", "9100.75").replace("1200.35", "1200.346667"),
    "footers": PLAIN + "Party fund,,,,,,,9\nTotal gold:,,,,,,,1209\n\nLast updated in May\n,,,,,,9100,1209\n",
    "a title in brackets": "[2] Party\n" + PLAIN,
    "a graveyard": PLAIN + "Fallen\nOdo,Ann,F,1,9,N,0,0\n",
    "a second table": "Name,Player,Class,Level,Charisma,Alignment,XP,Gold\nZoë d’Ys,Ann,MU,3,15,L,9100,1200.35\n"
    "PC,Cha,Level,Class,Player,AL,SP,XP,Str\nNyx,9,1,T,Ben,C,5,0,9\n",
    "an uncalculated total": xlsx(Party=[*ROWS, ["Total", "", "", "", "", "", "=SUM(G2:G3)"]]),
}


def named(campaign):
    return {who.name: who for who in roster(campaign).people.values()}


@pytest.mark.parametrize("form", SAME_PARTY)
def test_a_sheet_reads_the_same_however_it_is_kept(campaign, bring, form):
    bring(SAME_PARTY[form])
    party = roster(campaign)
    assert [
        (who.name, party.player_name(who), who.calling, who.charisma, who.alignment, who.xp, who.purse)
        for who in party.characters
    ] == [
        ("Zoë d’Ys", "Ann", "Magic-user 3", 15, Alignment.LAWFUL, 9100, 1200_35),
        ("Nyx", "Ben", "Thief 1", 9, Alignment.CHAOTIC, 0, 50),
    ]


def test_an_import_is_backed_up_is_one_step_and_adds_nothing_twice(campaign, bring):
    empty = dump(campaign)
    assert bring(PLAIN) == "Party sheet: 2 added."
    assert [backup.reason for backup in backups_in(series_of(campaign.path))] == ["Latest", "Before an import"]
    once = dump(campaign)
    assert bring(PLAIN) == "Party sheet: 2 the same already."
    assert dump(campaign) == once
    assert undo(campaign).label == "Import sheet.csv"
    assert dump(campaign) == empty


def test_a_later_sheet_changes_only_what_it_states(campaign, bring):
    bring(PLAIN)
    later = "Name,Level,XP,Gold,HP,AC,XP bonus,Str\nNYX,2,900,,3/7,7 [12],+5%,18/00\n"
    assert bring(later) == "Party sheet: 1 changed."
    nyx = named(campaign)["Nyx"]
    assert (nyx.level, nyx.xp, nyx.purse, nyx.hp, nyx.ac, nyx.xp_bonus, nyx.strength) == (2, 900, 50, 7, 7, 5, 18)
    assert bring(later) == "Party sheet: 1 the same already."


def test_a_row_with_a_master_is_a_follower(campaign, bring):
    sheet = (
        "Name,Player,Class,Level,Cha,Master\nWat,,Archer,0,,Osric\nWat,,porter,,,osric the bold\n"
        "Osric the Bold,Ann,F,2,3,\nHild,,Cleric,2,,Osric\nBrok,,Dwarf,0,,Osric\nDain,,Dwarf,1,,Osric\n"
    )
    bring(sheet)
    followers = roster(campaign).followers_of(named(campaign)["Osric the Bold"].id)
    assert [(who.name, who.rank, who.calling, who.kin, who.fee) for who in followers] == [
        ("Hild", Rank.RETAINER, "Cleric 2", Kin.HUMAN, 0),
        ("Dain", Rank.RETAINER, "Dwarf 1", Kin.DWARF, 0),
        ("Wat", Rank.HENCHMAN, "archer", Kin.HUMAN, 5_00),
        ("Wat", Rank.HENCHMAN, "porter", Kin.HUMAN, 0),
        ("Brok", Rank.HENCHMAN, "dwarf", Kin.DWARF, 20_00),
    ]
    assert bring(sheet) == "Party sheet: 6 the same already."


def test_a_follower_can_pass_to_a_new_master_over_their_limit(gm, campaign, bring):
    wat = gm.follower(gm.character())
    bring("Name,Player,Class,Cha,Master\nGrim,Cat,Thief,3,\nTib,,archer,,Grim\nWat,,,,Grim\n")
    assert (gm[wat].master_id, gm[wat].kind) == (named(campaign)["Grim"].id, "archer")


def test_another_players_namesake_is_not_taken_for_the_one_in_play(gm, campaign, bring):
    first = gm.character("Osric", player="Ann", purse=5_00)
    bring("Name,Player,Class,Cha,Gold\nOsric,Ben,Thief,9,1\nOsric,Ann,Fighter,10,5\n")
    assert (gm[first].class_name, gm[first].purse, len(roster(campaign).characters)) == ("Fighter", 5_00, 2)


def test_those_out_of_play_are_not_brought_back(gm, campaign, bring):
    gm.do(retire, gm.character("Nyx"))
    gm.character("Odo")
    assert bring("Name,Class,Status\nNyx,T,\nOdo,T,Dead\n").splitlines() == [
        "Party sheet: 2 skipped.",
        "Skipped row 2, Nyx: Out of play in this campaign: retired.",
        "Skipped row 3, Odo: The sheet says dead, but an import takes no one out of play.",
    ]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Odo,Cat,Thief,1,19,N,0,1", "Row 4, column E (Charisma): Charisma runs from 3 to 18."),
        ("Odo,Cat,Thief,1,+3,N,0,1", "Row 4, column E (Charisma): “+3” is a modifier."),
        ("Odo,Cat,Bard,1,9,N,0,1", "What class is “Bard”? The classes are Fighter, Cleric, Thief, Magic-user,"),
        ("Odo,Cat,Thief,0,9,N,0,1", "Row 4, column D (Level): Level runs from 1 to 100."),
        ("Odo,Cat,Thief 2,3,9,N,0,1", "Row 4, column D (Level): This is 3, but the class column says level 2."),
        ("Odo,Cat,Thief,1,9,Evil,0,1", "Row 4, column F (Alignment): Alignment is Lawful, Neutral or Chaotic"),
        ("Odo,Cat,Thief,1,9,N,0,1.200", "Row 4, column H (Gold): “1.200” can be read two ways."),
        ("Odo,Cat,Thief,1,9,N,0,#REF!", "Row 4, column H (Gold): The cell shows the error #REF!."),
        ("Odo,Cat,Thief,1,9,N,9,100,5", "Row 4, column I: The row has more cells than the header."),
        ('Odo,"Cat,Thief\nPia,Dee', "Row 4, column B has a quote that never closes."),
        ("nyx,Ben,Thief,1,9,N,0,1", "Row 4, column A (Name): nyx is in row 3 too."),
        ("Odo,,,,,,,", "Row 4, column C (Class): Class is needed for a new character."),
    ],
)
def test_one_bad_row_stops_the_import_and_is_named(refusal, row, reason):
    assert refusal(PLAIN + row).startswith(f"sheet.csv: {reason}")


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ("Name,Odo,Pia\nPlayer,Ann,Ben\nClass,F,T\nCha,9,19", "Column C, row 4 (Cha): Charisma runs from 3 to 18."),
        ("Name;Gold\nOdo;1.250\nPia;2.5", "Row 2, column B (Gold): “1.250” can be read two ways."),
        ("Name\tGold\tNotes\nOdo\t1.250\trooms 1,2", "Row 2, column B (Gold): “1.250” can be read two ways."),
        (xlsx(Party=[["Name", "Gold"], ["Odo", "=1+2"]]), "Row 2, column B (Gold): This formula has no result yet."),
    ],
    ids=range(4),
)
def test_what_is_unclear_is_not_guessed(refusal, sheet, reason):
    assert refusal(sheet).startswith(f"sheet.csv: {reason}")


@pytest.mark.parametrize(
    "below",
    [
        "\nHenchmen\nName,Retainer to,Class\nWat,Nyx,archer",
        "Hireling,Class,Employer\nWat,archer,Nyx",
    ],
)
def test_followers_can_have_a_table_of_their_own(campaign, bring, below):
    bring(PLAIN + below)
    assert [who.calling for who in roster(campaign).followers_of(named(campaign)["Nyx"].id)] == ["archer"]


@pytest.mark.parametrize(
    ("column", "living", "dead"),
    [("Status", "left arm lost", "Died (session 4)"), ("Alive?", "TRUE", "FALSE"), ("Dead", "", "x")],
)
def test_the_dead_stay_out(campaign, bring, column, living, dead):
    bring(f"Name,Player,Class,Cha,{column}\nNyx,Ben,T,9,{living}\nOdo,Ben,T,9,{dead}")
    assert list(named(campaign)) == ["Nyx"]


def test_a_player_stands_for_the_characters_below(campaign, bring):
    assert "An empty player is taken to be the one above it." in bring("Player,PC,Class,Cha\nAnn,Nyx,T,9\n,Odo,F,9")
    assert [player.name for player in roster(campaign).players.values()] == ["Ann"]


def test_quotes_in_pasted_text_are_kept(campaign, bring):
    bring('Name\tPlayer\tClass\tCha\tNotes\n"Lucky" Jim\tAnn\tF\t9\t"owes\t""Bob"" 5"')
    assert named(campaign)['"Lucky" Jim'].notes == 'owes\t"Bob" 5'


def test_two_columns_for_one_thing_are_asked_about(refusal):
    assert refusal("Name,Class,XP,Total XP\nOsric,F,200,1900") == (
        "sheet.csv: Which column holds the XP? It may be column C (XP) or column D (Total XP): rename the other. "
        "File > Import asks about this. Nothing was imported."
    )


def test_another_players_character_is_not_written_over(gm, refusal):
    gm.character("Hal", player="Ann")
    assert "Ann plays Hal. Is Zed's Hal another character?" in refusal("Name,Player,Class,Cha\nHal,Zed,T,5")


def test_xp_with_no_level_gives_the_level(campaign, bring):
    bring("Name,Player,Class,Cha,XP,Master\nOsric,Ann,F,12,9000,\nHild,,Cleric,,1500,Osric")
    assert [(who.calling, who.xp) for who in named(campaign).values()] == [("Fighter 4", 9000), ("Cleric 2", 1500)]
    bring("Name,XP\nOsric,16500\nHild,10")
    assert [(who.calling, who.xp) for who in named(campaign).values()] == [("Fighter 5", 16500), ("Cleric 2", 10)]


def test_a_followers_kind_may_be_an_occupation_or_name_a_class(gm, campaign, bring):
    gm.character("Alda")
    bring("Henchman,Occupation,Level,Employer\nCob,Heavy infantry,0,Alda\nMarta,Retainer (Fighter),1,Alda")
    cob, marta = named(campaign)["Cob"], named(campaign)["Marta"]
    assert (cob.calling, cob.fee, cob.morale) == ("heavy infantry", 5_00, 8)
    assert (marta.rank, marta.calling) == (Rank.RETAINER, "Fighter 1")


def test_a_name_merged_down_two_rows_is_one_person(gm, campaign, bring):
    gm.character("Hal")
    rows = [["Name", "Kind", "Master", "Weapon"], ["Wat", "archer", "Hal", "bow"], ["", "", "", "dagger"]]
    assert bring(xlsx(merged="A2:A3", Crew=rows)) == "Party sheet: 1 added."
    assert named(campaign)["Wat"].weapon == "bow, dagger"


def test_an_unknown_master_is_named(refusal):
    assert "Row 2, column C (Master): No character is called “Odo”" in refusal("Name,Class,Master\nWat,archer,Odo")


def test_a_word_for_nobody_makes_no_player(campaign, bring):
    said = bring("Player,Name,Class\nAnn,Osric,Fighter\nNPC,Grub,Thief\nTBD,Edda,Cleric\n(none),Kay,Elf\n?,Al,Elf")
    party = roster(campaign)
    played = {who.name: party.player_name(who) for who in party.characters}
    assert played == {"Osric": "Ann", "Edda": "", "Kay": "", "Al": ""}
    assert "row 3, Grub: An NPC, with no player and no master." in said
