"""What a price list would do to the market."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from app.actions.importing import define, stock_market
from app.actions.play import Play
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.questions import ImportQuestions, Unanswered
from app.exchange.sheets.coins import coin_note
from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.definitions import FREE, ServiceReader, check_definitions
from app.exchange.sheets.gm_only import HIDDEN, LONGEST_TITLE, HiddenHeadings, without_asides
from app.exchange.sheets.goods_names import (
    SAYS_EDGED,
    GoodsIndex,
    GoodsName,
    is_edged,
    is_one_of,
    is_shield,
    read_goods_name,
    sizes_in,
    usual_category,
    words_of,
)
from app.exchange.sheets.row_marks import marked_secret
from app.exchange.sheets.rows import YES, SheetRow, coin_remarks, data_rows
from app.exchange.sheets.table import SheetTable, some
from app.views.base import Campaign, ruleset
from rules.changes import format_changes
from rules.market import GENERAL_GEAR, MOST_GOODS, Category, Goods, MarketRules
from rules.money import money
from rules.refusal import BadInput
from rules.words import capital, listed

GEAR_HEADING = re.compile(
    r"(?i)\b(gear|equipment|misc|miscellaneous|sundries|supplies|goods|other|mounts|animals|transport|vehicles|vessels"
    r"|services|lodging|provisions|clothing)\b|:$"
)
NO_PRICE = "A price is needed, like 12, 0.5 or 3 sp 5 cp."
SERVICES = re.compile(r"(?i)(?!.*(goods|gear|equipment|items)).*\bservices?\b")
PRICE_OF_PACK = re.compile(
    r"(?i)(.{1,40}?) ?(?:\((?:\w+ of |for |per |x|×)?|\b(?:for|per) (?:\w+ of )?|(?<=[a-z]) ?/ ?)"
    r"(?:an? )?(\d{1,6}|dozen|score|week|day|night|meal|each|flask|vial|piece|\d{1,4} ?(?:ft\.?|feet|['’]))\)?"
)
PACK_FIRST = re.compile(r"(?i)^(\d{1,6}) for (.+)")
PACK_WORDS = {"dozen": 12, "score": 20, "week": 7}  # Any other is one.
UNPRICED = {"A heading": True, "Goods that lack a price": False}
MARK_ENDS = re.compile(r" ?[,:;(–—!]| - |\.(?!\d)|(?<=^yes) ")  # `✓, cult only`, but not `1 in stock`
MOST_OFFERED = 40


class Offered(Struct):
    """A row that gives a name and a price."""

    record: SheetRow
    heading: str
    name: str
    read: GoodsName
    price: int
    pack: int | None
    old: Goods | None = None  # what it is in the market


def plan_prices(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    market, services = ruleset(campaign).market, ServiceReader(ruleset(campaign).procedures)
    lines: list[PlanLine] = []
    reader, records = _PriceReader(market, services, questions), data_rows(table, questions, lines)
    offers = list(reader.offers(records, lines))
    reader.match(offers)
    for offer in offers:
        try:
            lines.append(reader.stock_up(offer))
        except BadInput as error:
            lines.append(offer.record.held_back(error))
    if len(reader.stock) > MOST_GOODS:
        raise BadInput(f"The market can hold {MOST_GOODS:,} goods, and this would make {len(reader.stock):,}.")
    remarks = coin_remarks(records)
    if not table.literal and any("detail" in record.given for record in records if record.table is table):
        remarks.append(f"The players will see {table.format_column(table.columns['detail'])}.")
    if unknown := list(reader.unknown):
        remarks.append(f"The market has no category {some(unknown, 5, 'or')}: those goods are general gear.")
    if added := reader.categories[len(market.categories) :]:
        remarks.append(f"New in the market, and able to sell out: {listed(category.name for category in added)}.")
    stocked = structs.replace(market, categories=tuple(reader.categories), goods=tuple(reader.stock.values()))
    check_definitions(campaign, services.procedures)

    def apply(play: Play) -> None:
        stock_market(play, stocked)
        define(play, services.procedures)

    return Plan(table.kind, lines, apply, remarks)


class _PriceReader:
    def __init__(self, market: MarketRules, services: ServiceReader, questions: ImportQuestions) -> None:
        self.services, self.questions, self.index = services, questions, GoodsIndex(market.goods)
        self.categories = list(market.categories)
        names = [GENERAL_GEAR, *(category.name for category in market.categories)]
        self.names = {"".join(words_of(name)): name for name in names} | {name: name for name in names}
        self.usual = {category.id: category.name for category in market.categories}  # which may have been renamed
        self.stock = dict(self.index.exact)
        self.rows: dict[str, int] = {}
        self.unknown: dict[str, None] = {}

    def offers(self, records: Sequence[SheetRow], lines: list[PlanLine]) -> Iterator[Offered]:
        """A line is added for each of the other rows."""
        heading, hiding = "", HiddenHeadings()
        for above, record in zip((None, *records), records, strict=False):
            try:
                record.check_width()
                if not above or (above.table is not record.table and not above.alone):
                    heading = self._table_heading(record.table, first=not above)
                if self._is_heading(record, after_gap=bool(above and above.number < record.number - 1)):
                    hiding.pass_by(heading := record.alone)
                    lines.append(record.skipped("It has no price, and is taken for a heading."))
                elif not (name := record.value("name")):
                    raise record.fault("name", "The goods need a name.")
                elif self._is_secret(record, hiding.over(record.table.all_titles) or heading):
                    lines.append(record.skipped("The sheet keeps it from the players, who see all of the market."))
                elif self._is_service(record, heading, name):
                    lines.append(self.services.read(record, name))
                else:
                    yield self._offer(record, heading, name)
            except BadInput as error:
                lines.append(record.held_back(error))

    def _table_heading(self, table: SheetTable, first: bool) -> str:
        """`Weapon, Cost`, or the nearest title that ends in a category."""
        titles = [title for title in table.all_titles if len(title) <= LONGEST_TITLE][::-1] if first else []
        if secret := next(filter(HIDDEN.search, titles), ""):
            return secret
        if services := next(filter(SERVICES.match, (table.header("name"), *titles[:1])), ""):
            return services
        ends = (title for title in titles if title.strip() and self._known(title) == self._known(title.split()[-1]))
        return next(filter(self._known, (table.header("name"), *ends)), "")

    def _is_heading(self, record: SheetRow, after_gap: bool) -> bool:
        """Text alone in its row, unless it looks like goods that lack a price."""
        text = record.alone
        if not text or text != record.raw("name"):
            return bool(text) and text != record.raw("price")
        if not text.isupper() and (self.index.named(text) or self.index.named(read_goods_name(text[:200]).sizeless)):
            return self._asked_heading(record)
        plainly = after_gap or text.isupper() or self._is_category(text) or GEAR_HEADING.search(text)
        if plainly or not text[0].isalnum() or HIDDEN.search(text) or coin_note(text):
            return True
        return self._asked_heading(record)

    def _is_category(self, text: str) -> bool:
        """`Armour` and `Melee weapons`, but not `Lamp oil`."""
        return bool(self._known(text)) and (
            len(text.split()) == 1 or text.casefold().endswith(("weapons", "armour", "armor"))
        )

    def _asked_heading(self, record: SheetRow) -> bool:
        try:
            return self.questions.ask(f"“{record.alone[:60]}” has no price. What is it?", UNPRICED)
        except Unanswered:
            raise Unanswered(f"{record.fault('price', NO_PRICE)} If this is a heading, end it with a colon.") from None

    def _is_secret(self, record: SheetRow, heading: str) -> bool:
        marks = (MARK_ENDS.split(text.casefold())[0] for _, text in record.each("gm_only"))
        if any(mark in YES for mark in marks) or (record.raw("name") != record.alone and marked_secret(record)):
            return True
        if record.table.literal:  # The GM may have added to the export.
            name = record.value("name")
            unknown = (
                without_asides(name)[1] and "edged" not in record.given and name.casefold() not in self.index.exact
            )
            choices = {"Leave it out": True, "Put it on sale by that name": False}
            return bool(unknown) and self.questions.offer(f"“{name[:60]}” has a GM-only bracket.", choices)
        if any(map(HIDDEN.fullmatch, record.cells)):
            return record.raw("name") != record.alone
        if any(HIDDEN.match(aside) and ":" not in aside for aside in record.asides.get("name", ())):
            return True
        if record.asides.get("name") and self.index.named(name := record.text("name")):
            return self.questions.offer(
                f"Without its GM-only bracket, “{record.raw('name')}” is the market's {name}.",
                {"Leave it out": True, "Take its figures": False},
            )
        return any(
            self.questions.offer(
                f"“{title[:60]}” looks GM-only, and the players see all of the market.",
                {"Leave its goods out": True, "Put its goods on sale": False},
            )
            for title in (heading, record.raw("category"))
            if title and HIDDEN.search(title)
        )

    def _is_service(self, record: SheetRow, heading: str, name: str) -> bool:
        group = record.raw("category") or heading
        if record.table.kind is SheetKind.SERVICES:
            return True
        if record.table.literal or not SERVICES.match(group[:100]) or name.casefold() in self.index.exact:
            return False
        return self.questions.offer(f"What is listed under “{group[:60]}”?", {"Services": True, "Goods": False})

    def _offer(self, record: SheetRow, heading: str, name: str) -> Offered:
        text, pack = " ".join(record.text("price").split()), record.value("pack")
        read = GoodsName(name, None, name, name) if record.table.literal else read_goods_name(name)
        packs = {pack, read.pack}
        text, per = PACK_FIRST.sub(r"\2 for \1", re.sub(r"(?i) ea\.?$", " each", text)), record.text("per")
        if priced := (per and PRICE_OF_PACK.fullmatch(f"{text} per {per}")) or PRICE_OF_PACK.fullmatch(text):
            text = priced[1]
            packs.add(int(priced[2]) if priced[2].isdecimal() else PACK_WORDS.get(priced[2].casefold(), 1))
        elif "each" in text:
            packs.add(1)
        counts = sorted(filter(None, packs))
        if counts[1:] and pack is None:
            pack = self.questions.ask(f"How many come for the price of “{name}”?", {f"{n:,}": n for n in counts})
        main = (
            0
            if FREE.match(text)
            else record.money_in(record.table.columns["price"], text, record.text("coin"))
            if text
            else None
        )
        # `0.8 gp, 8 sp` is one price in two coins.
        price = record.total("price", [main, *(copper for copper in record.other_coins() if copper != main)])
        if price is None:
            raise record.fault("price", NO_PRICE)
        return Offered(record, heading, name, read, price, pack or next(iter(counts), None))

    def match(self, offers: Sequence[Offered]) -> None:
        """Each of the market's goods goes to the row that names it best."""
        claimed: dict[str, str] = {}
        for find in (self._exactly, self._reworded, self._without_size, self._without_bracket, self._nearly):
            for offer in offers:
                if offer.old or (offer.record.table.literal and find != self._exactly):
                    continue
                goods = find(offer, claimed)
                if goods and claimed.setdefault(goods.name, offer.name.casefold()) == offer.name.casefold():
                    offer.old = goods

    def _exactly(self, offer: Offered, _: object) -> Goods | None:
        return self.index.exact.get(offer.name.casefold())

    def _reworded(self, offer: Offered, _: object) -> Goods | None:
        return self.index.named(offer.name, offer.read.whole)

    def _without_size(self, offer: Offered, _: object) -> Goods | None:
        """A length that the market does not state, or states otherwise, may make it other goods."""
        goods = self.index.named(offer.read.sizeless) if offer.read.sizeless != offer.read.whole else None
        if goods and goods.price != offer.price and not sizes_in(offer.name) <= {"1", *sizes_in(goods.detail)}:
            return None
        is_armour = self._known(offer.record.raw("category") or offer.heading) == self.usual.get("Armour", "")
        return goods or (self.index.armour(offer.name) if is_armour else None)

    def _without_bracket(self, offer: Offered, _: object) -> Goods | None:
        """`Hammer (small)` at the price of the market's hammer."""
        goods = self.index.named(offer.read.bare) if offer.read.bare != offer.read.whole else None
        return goods if goods and goods.price == offer.price else None

    def _nearly(self, offer: Offered, claimed: dict[str, str]) -> Goods | None:
        if len(self.questions.asked) < MOST_OFFERED:
            for goods in self.index.near(offer.read):
                if goods.name not in claimed:
                    return self.questions.offer(
                        f"Is “{offer.name}” the market's {goods.name}?", {"No, new goods": None, "Yes, the same": goods}
                    )
        return None

    def stock_up(self, offer: Offered) -> PlanLine:
        record, name = offer.record, offer.name
        if not offer.old and self._is_free(offer.read.whole, offer):
            name = offer.read.whole if offer.read.whole[:1] == name[:1] else capital(offer.read.whole)
        old = self.stock.get(key := (offer.old.name if offer.old else name).casefold())
        given = {"pack": offer.pack, "detail": record.value("detail"), "edged": record.value("edged")}
        given["shield"] = record.value("shield")
        if old is None and given["shield"] is None:
            given["shield"] = is_shield(name)
        given["category"] = self._category(offer, old)
        if old is None and given["edged"] is None:
            is_weapon = given["category"] == self.usual.get("Weapons", "")
            given["edged"] = is_edged(name) or (is_weapon and any(map(SAYS_EDGED.search, record.cells)))
        if old and offer.pack is None and is_one_of(name, old.name):
            given["pack"] = 1
        values = {key: value for key, value in given.items() if value is not None}
        new = structs.replace(old or Goods(name, offer.price), price=offer.price, **values)
        with record.within("name"):
            record.table.fields["pack"].check(new.pack)
        if key in self.rows:
            if new != old:
                raise record.fault("name", f"{name} is in row {self.rows[key]} too, with other figures.")
            return record.skipped(f"The same as row {self.rows[key]}.")
        self.rows[key], self.stock[key] = record.number, new
        notes = [f"“{offer.name}” on the sheet"] if offer.name.casefold() != key and offer.old else []
        notes += [f"“{aside[:60]}” is GM-only, and left out" for asides in record.asides.values() for aside in asides]
        if old and old != new:
            return record.line(Change.CHANGE, new.name, "; ".join((format_changes(old, new), *notes)))
        terms = f"{money(new.price)}{f' for {new.pack:,}' * (new.pack > 1)}, {new.category}{', edged' * new.edged}"
        return record.line(Change.SAME if old else Change.ADD, new.name, "; ".join((terms, *notes)))

    def _is_free(self, name: str, offer: Offered) -> bool:
        """Whether new goods can drop the pack from their name: `Candles (6)` may stand beside `Candles (24)`."""
        taken = self.stock.get(name.casefold())
        return not taken or (name.casefold() in self.rows and taken.pack == offer.pack)

    def _known(self, name: str) -> str | None:
        """By its name, or by the only word of it that names a category: `Martial melee weapons`."""
        if known := self.names.get(name) or self.names.get("".join(words_of(name[:200]))):
            return known
        named = {self.names.get(word) for word in words_of(name[:200])[:10]} - {None}
        return named.pop() if len(named) == 1 else None

    def _category(self, offer: Offered, old: Goods | None) -> str | None:
        """None leaves new goods as general gear, and others where the market has them."""
        record = offer.record
        name = record.value("category") or ""
        if record.value("sells_out") and name and name not in self.names:
            same = (known for known in self.names.values() if known.casefold() == name.casefold())
            if not (known := next(same, "")):
                self.categories.append(Category(name))
            self.names[name] = known or name
        if name in self.names or old:
            return self._known(name) if name else None
        # Arrows are ammunition under any heading.
        stated, usual = self._known(name or offer.heading), self.usual.get(usual_category(offer.name) or "")
        if not (stated or usual) and (name or offer.heading):
            self.unknown[f"“{(name or offer.heading)[:60]}”"] = None
        return stated if name and stated else usual or stated
