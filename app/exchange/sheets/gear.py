"""A list of gear as people write it: `plate mail, 6 torches, oil x3, sword (2 notches)`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, structs

from app.exchange.sheets.gm_only import dashes_bracketed
from app.exchange.sheets.goods_names import SIZE, GoodsIndex, is_edged, is_one_of, is_shield, read_goods_name, sizes_in
from rules.asides import BRACKETED, read_asides
from rules.gear import BONUS
from rules.market import Goods
from rules.money import read_money
from rules.sheets import ItemSheet
from rules.words import capital

# Up to a separator that is neither in a bracket nor in a number.
ENTRY = re.compile(r"(?:[(\[][^()\[\]]*+[)\]]|(?<=\d),(?=\d{3}\b)|[^,;\n•])++")
NOTHING = re.compile(r"(?i)none|nothing|nil|n/a|no [a-z]+|[\W_]*")
COINS_ALONE = re.compile(
    r"(?i)[\d,. ]+(?:[gscep]p|gold|silver|copper|coins)?(?: pieces)?|(gold|silver|copper) (pieces|coins)"
)
NOTCHES = re.compile(r"(?i)(?:(\d{1,4}) notch(?:es)?|notched)")
WORTH = re.compile(r"(?i)(?:worth )?(\d[\d,.]*+ ?[gscep]p)(?: each)?")
SILVERED = re.compile(r"(?i)silver(?:ed)?\b ?")
_NO_THING = r"(?:the|an?|his|her|their|in|at|on|to|from|with|for|owe[sd]|owing|debt|bank(?:ed)?)\b"
# `500 gp ruby`, but not `200 gp in the bank`
WORTH_FIRST = re.compile(rf"(?i)^(\d[\d,]* ?[pgesc]p) (?:worth )?(?:of |in )?(?!{_NO_THING})([^\W\d].*)")
WORTH_LAST = re.compile(r"(?i)(.+?)(?<! with)(?<! of)(?<!ing)(?:,? worth| [-–—=])? (\d[\d,.]*+ ?[gscep]p(?: each)?)")
WEEKS_OF_FOOD = re.compile(r"(?i)\b(\d{1,3}) ?(?:weeks?|wks?)\b(?:['’]s?)?(?: worth)?")
COUNT_LEFT = re.compile(r"(?i)(.+) [(\[](\d{1,4}) ?(?:left|remaining|/ ?\d+|of \d+)[)\]]")
IN_A_QUIVER = re.compile(r"(?i)(?:quiver|case) (?:of |with |w/ ?|\()(\d[^()]+)\)?")
TWO_THINGS = re.compile(r" (?:and|&|\+) ")


class ListedItem(Struct, frozen=True):
    sheet: ItemSheet  # as it would be added
    stated: dict[str, Any]  # what the list itself says, which corrects one that they have

    def stating(self, **values: Any) -> "ListedItem":
        given = {key: value for key, value in values.items() if value is not None}
        return ListedItem(structs.replace(self.sheet, **given), self.stated | given)


def entries_in(text: str) -> list[str]:
    entries = (re.sub(r"^(?:[-*] |and )|\.$", "", entry.strip()) for entry in ENTRY.findall(text))
    return [entry for entry in entries if not NOTHING.fullmatch(entry)]


class GearReader:
    def __init__(self, goods: Iterable[Goods]) -> None:
        self.market = GoodsIndex(goods)

    def entries(self, text: str) -> Iterator[str]:
        """`Rations, iron` and `Sword, +1` are one thing each."""
        entries = entries_in(text)
        while entries:
            entry = entries.pop(0)
            if entries and (BONUS.fullmatch(f" {entries[0].partition(' vs')[0]}") or self._goes_on(entry, entries[0])):
                entry = f"{entry}, {entries.pop(0)}"
            parts = TWO_THINGS.split(entry, maxsplit=1)
            apart = parts[1:] and not self._is_goods(entry) and all(map(self._is_goods, parts))
            yield from parts if apart else [entry]

    def _is_goods(self, text: str) -> bool:
        return self._like(read_goods_name(text[:200]).whole, {}) is not None

    def _in_usual_words(self, entry: str) -> str:
        """A worth, a count and an aside each go in a bracket."""
        entry = WORTH_FIRST.sub(r"\2 (\1)", entry)
        if (worth := WORTH_LAST.fullmatch(entry)) and ("worth" in entry or not self._is_goods(worth[1])):
            entry = f"{worth[1]} ({worth[2]})"
        if "ration" in entry.casefold():
            entry = WEEKS_OF_FOOD.sub(lambda weeks: f"{int(weeks[1]) * 7} days", entry)
        if (left := COUNT_LEFT.fullmatch(entry)) and int(left[2]) and self._is_goods(left[1]):
            entry = f"{left[1]} ({left[2]})"
        if (quiver := IN_A_QUIVER.fullmatch(entry)) and self._is_goods(quiver[1]):
            entry = quiver[1]
        return dashes_bracketed(entry)

    def _goes_on(self, entry: str, after: str) -> bool:
        whole = read_goods_name(f"{entry}, {after}")
        return not self.market.named(after) and bool(self.market.named(whole.sizeless)) and whole.pack is None

    def read(self, entry: str) -> ListedItem:
        """What the market sells comes with its figures. Any bracket that is not understood is for the GM alone."""
        stated: dict[str, Any] = {}
        entry = self._in_usual_words(entry)
        text = BRACKETED.sub(lambda bracket: _rest_of(bracket[1], stated), entry)
        name = read_goods_name(" ".join(text.split()))
        goods, title = self.market.named(entry) if not stated else None, entry
        if goods is None:
            title, goods = name.whole, self.market.named(name.whole)
            stated |= {"quantity": name.pack} if name.pack else {}
        if goods is None and (goods := self.market.named(name.sizeless)) is None:
            title = self._without_asides(title, stated)
            goods = self._like(title, stated)
        sheet = goods.as_item() if goods else ItemSheet(title, edged=is_edged(title), shield=is_shield(title))
        if goods and is_one_of(title, goods.name):
            sheet = structs.replace(sheet, quantity=1)
        other_size = goods and goods.detail and not sizes_in(title) <= {"1", *sizes_in(goods.detail)}
        if goods is None or other_size or BONUS.search(title):
            sheet = structs.replace(sheet, name=capital(title))
        if other_size and SIZE.fullmatch(sheet.detail):
            sheet = structs.replace(sheet, detail="")
        return ListedItem(sheet, {}).stating(**stated)

    def _without_asides(self, text: str, stated: dict[str, Any]) -> str:
        sizes = [bracket[0] for bracket in BRACKETED.finditer(text) if SIZE.fullmatch(bracket[1])]
        name, asides = read_asides(BRACKETED.sub(lambda bracket: "" if bracket[0] in sizes else bracket[0], text))
        if (counted := read_goods_name(name)).pack:
            name, stated["quantity"] = counted.whole, counted.pack
        hidden = {"true_name": capital(asides.true_name_of(BONUS.sub("", name))), "notes": asides.notes}
        stated |= {key: value for key, value in hidden.items() if value} | {"charges": asides.charges}
        stated |= {"secret": True} if asides.secret else {}
        return " ".join((name, *sizes))

    def _like(self, title: str, stated: dict[str, Any]) -> Goods | None:
        """`Sword +1` and `silver dagger` are a sword and a dagger."""
        plain = read_goods_name(BONUS.sub("", title)).sizeless
        if goods := self.market.named(plain) or ("(" not in title and self.market.armour(plain)):
            return goods
        if (silver := SILVERED.match(plain)) and (goods := self.market.named(plain[silver.end() :])) and goods.edged:
            stated["silvered"] = True
            return goods
        return None


def _rest_of(bracket: str, stated: dict[str, Any]) -> str:
    rest = []
    for part in re.split(r"[,;] ", bracket.strip()):
        if notched := NOTCHES.fullmatch(part):
            stated["notches"] = int(notched[1] or 1)
        elif worth := WORTH.fullmatch(part):
            stated |= {"price": read_money(worth[1]), "pack": 1, "loot": True}
        elif part.casefold() == "silvered":
            stated["silvered"] = True
        elif re.fullmatch(r"[+−-]\d", part) and part == bracket:
            return f" {part}"
        else:
            rest.append(part)
    return f"({', '.join(rest)})" if rest else ""
