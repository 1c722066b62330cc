"""The kinds of sheet, their columns, and the names that GMs give those."""

from enum import StrEnum


class SheetKind(StrEnum):
    PARTY = "party sheet"
    PRICES = "price list"
    ITEMS = "list of items"
    SPELLS = "list of spells"
    HOLDINGS = "list of holdings"
    BANK = "bank book"
    ORDERS = "list of orders"
    SERVICES = "list of services"
    TABLES = "sheet of random tables"
    # These two have no columns.
    CAMPAIGN = "sheet about the campaign"
    RULES = "sheet of house rules"


OTHER_COINS = {
    "platinum": "pp platinum platinumpieces plat",
    "electrum": "ep electrum electrumpieces",
    "silver": "sp silver silverpieces",
    "copper": "cp copper copperpieces",
}
OWNER = (
    "owner ownedby carriedby heldby knownby holder carrier belongsto character pc who whose caster "
    "givento? takenby? keptby? claimedby? whohasit"
)
FOR_SALE = (SheetKind.PRICES, SheetKind.SERVICES)  # The players see all that these bring in.
IN_SECRET = ("secret_gold", "secret_xp", "secret_levels", "secret_hp")
NOTES = "notes note gmnotes dmnotes comments? comment? remarks? description?"
# The likeliest name comes first. One that ends in ? often means something else, and counts for less.
NAMES = {
    SheetKind.PARTY: {
        "name": "character charactername pc pcname charname name hero adventurer char? follower? henchman? "
        "hireling? retainer? npc? who?",
        "player": "player playername playedby plr owner? name?",
        "class_name": "class characterclass classlevel classlvl classandlevel raceclass cls profession? calling? race?",
        "level": "level lvl lv lev l?",
        "charisma": "charisma cha chr charismascore chascore ch? char?",
        "charisma_unknown": "charismaunknown",
        "alignment": "alignment align al aln algn",
        "xp": "xp exp experience experiencepoints xptotal totalxp currentxp newxp xps",
        "purse": "gold gp purse goldcarried goldpieces money coins coin wealth cash funds treasure?",
        **OTHER_COINS,
        "notes": NOTES,
        "xp_bonus": "xpbonus bonusxp xpmod xpmodifier xpadjustment bonus?",
        "strength": "strength str",
        "intelligence": "intelligence int",
        "wisdom": "wisdom wis",
        "dexterity": "dexterity dex",
        "constitution": "constitution con",
        "hp": "maxhp hpmax maximumhp maxhitpoints totalhp hptotal hp hitpoints hits",
        "hp_now": "currenthp hpcurrent hpnow curhp hpcur currhp hpleft hp? hitpoints?",
        "wounds": "wounds damagetaken hplost",
        "ac": "ac armourclass armorclass",
        "weapon": "weapon? weapons? attack?",
        "locked_out": "lockedout",
        "master": "master employer hiredby employedby follows followerof henchmanof henchmanto retainerof retainerto "
        "hirelingof worksfor serves boss liege leader?",
        "rank": "rank?",
        "kind": "kind? type? occupation? job?",
        "fee": "fee basefee wage wages pay?",
        "morale": "morale basemorale ml mor",
        "morale_change": "moralechange",
        "delves": "delves expeditions",
        "hesitation": "hesitation",
        "passed_check": "passedcheck",
        "barred": "barred",
        "status": "status fate",
        "fate": "causeofdeath fate?",
        "ended_day": "endedday",
        "last_called": "lastcalled",
        **{key: key.replace("_", "") for key in (*IN_SECRET, "untold", "secret_fate")},
        "alive": "alive living",
        "dead": "dead deceased",
        "namesake": "namesake",
        "bank": "bank banked inbank bankbalance bankaccount savings deposits? goldbank gpbank goldinbank goldbanked",
        "debts": "debt debts owes owed loan? loans?",
        "gear": "gear? equipment? inventory? items? possessions? belongings? kit? magicitems? magicitem? magicalitems? "
        "armour? armor?",
        "gear_quantity": "",
        "gear_price": "",
        "gear_magic": "",
        "gear_notes": "",
        "spells": "spells? spellsknown? knownspells? spellbook? spelllist?",
    },
    SheetKind.PRICES: {
        "name": "item itemname goods name good product article equipment gear? items? weapon? weapons? armour? "
        "armor? description?",
        "price": "price cost unitprice unitcost baseprice basecost listprice buy buyprice buyingprice "
        "newprice purchaseprice priceeach costeach value gp? gold?",
        **OTHER_COINS,
        "coin": "coin? currency denomination",
        "category": "category cat itemtype type? group? section? kind?",
        "pack": "pack packsize packof bundle",
        "per": "per?",
        "detail": "detail details damage dmg notes? note? description?",
        "edged": "edged",
        "shield": "shield?",
        "sells_out": "sellsout",
        "gm_only": "",
    },
    SheetKind.ITEMS: {
        "owner": OWNER,
        "name": "item itemname magicitem items? gear? equipment? name? treasure? find?",
        "looks": "appearsas appearsto appearstobe unidentifiedname apparentname",
        "quantity": "quantity qty count number amount? no?",
        "price": "price cost value worth priceeach costeach valueeach unitvalue unitprice",
        "total": "totalvalue totalprice totalworth linetotal total?",
        "pack": "pack",
        "notches": "notches",
        "edged": "edged",
        "silvered": "silvered",
        "secret_silver": "secretsilver",
        "loot": "loot",
        "secret": "secret hidden gmonly",
        "detail": "detail? damage?",
        "shield": "shield?",
        "true_name": "truename realname really truenature whatitreallyis whatitis actually actualitem realitem",
        "charges": "charges uses",
        "notes": NOTES,
    },
    SheetKind.SPELLS: {
        "owner": OWNER,
        "name": "spell spellname spells? name?",
        "level": "spelllevel level lvl",
        "researched": "researched",
        "secret": "secret hidden gmonly",
    },
    SheetKind.HOLDINGS: {
        "owner": f"{OWNER} debtor",
        "name": "holding account creditor owedto owesto to name?",
        "balance": "remaining outstanding balance owed amountowed owes? amount? debt?",
        "kind": "kind? type?",
        "secret": "secret hidden gmonly",
        "untold": "untold",
        "last_ran": "lastran",
        "names": "keptnames",
    },
    SheetKind.BANK: {
        "name": f"{OWNER} name depositor account?",
        "deposited": "deposited deposit deposits paidin",
        "withdrawn": "withdrawn withdrawal withdrawals withdrew drawn takenout",
        "balance": "balance remaining",
        "secret": "secret hidden gmonly",
    },
    SheetKind.ORDERS: {"owner": OWNER, "name": "order orders activity downtime name?", "details": "details"},
    SheetKind.SERVICES: {
        "name": "service services servicename name? item?",
        "price": "price cost fee charge gp? gold?",
        "coin": "coin? currency denomination",
        "detail": "detail? details? about? description? effect? notes? note?",
        "gm_only": "",
    },
    SheetKind.TABLES: {
        "name": "table tablename",
        "dice": "dice die",
        "least": "from roll",
        "text": "text result",
        "steps": "steps",
        "note": "note notes gmnote gmnotes",
        "once": "once",
        "about": "about",
    },
}


# What a sheet cannot do without.
NEEDED = {
    SheetKind.PARTY: ("name",),
    SheetKind.PRICES: ("name", "price"),
    SheetKind.ITEMS: ("name",),
    SheetKind.SPELLS: ("name",),
    SheetKind.HOLDINGS: ("name",),
    SheetKind.BANK: ("name", "deposited"),
    SheetKind.ORDERS: ("owner", "name"),
    SheetKind.SERVICES: ("name", "price"),
    SheetKind.TABLES: ("name", "dice", "least", "text"),
}
# What tells each from a party sheet or a price list.
TELLING = {
    SheetKind.ITEMS: {"owner", "name"},
    SheetKind.SPELLS: {"owner", "name"},
    SheetKind.HOLDINGS: {"owner", "name", "balance"},
    SheetKind.BANK: {"name", "deposited", "withdrawn"},
    SheetKind.ORDERS: {"owner", "name"},
    SheetKind.SERVICES: {"name", "price"},
    SheetKind.TABLES: {"name", "least"},
}
# What shows that a sheet is not of a kind, whatever else it has.
FOREIGN = {SheetKind.BANK: {"class", "level", "holding", "creditor", "owedto", "owesto"}}
# A numbered column, like `Item 2`, and those that go with it, like `Item 2 quantity`.
NUMBERED = {"gear": "equip equipment item gear slot inventory magicitem", "spells": "spell"}
OF_NUMBERED = {
    "gear_quantity": "quantity qty count number",
    "gear_price": "price cost value",
    "gear_magic": "magic",
    "gear_notes": "notes note",
}
MANY = frozenset(("notes", "gm_only", "debts", *NUMBERED, *OF_NUMBERED))  # These can have several columns.
GM_KEYS = frozenset(
    ("notes", "note", "gm_only", "gear_notes", "true_name", "secret", "secret_fate", "secret_silver", *IN_SECRET)
)  # The players never see these.
