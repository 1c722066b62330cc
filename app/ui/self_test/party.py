"""The part of the self-test for awards, wounds and items."""

from app.ui.self_test.driver import Driver
from app.views.people import items_of, roster


def tour_party(gm: Driver) -> None:
    before = roster(gm.campaign).characters
    gm.press("Ctrl+1", "Ctrl+A", "X")
    gm.write("120+6x10")
    gm.fill({"That is": "split"})
    gm.shot("award")
    gm.press("Enter")
    gains = [after.xp - who.xp for who, after in zip(before, roster(gm.campaign).characters, strict=True)]
    gm.expect(gains == [30] * 6, "a sum of XP is split among all who are selected")
    owner, item = next((who, item) for who in before for item in items_of(gm.campaign, who.id) if item.true_name)
    gm.panel.table.pick(owner.id)
    gm.press("W")
    gm.write("2")
    gm.press("Enter")
    gm.expect(roster(gm.campaign).people[owner.id].wounds == owner.wounds + 2, "a wound is recorded")
    gm.panel.belongings.table.pick(item.id)
    gm.panel.belongings.table.setFocus()
    gm.press("Enter")
    gm.shot("item")
    gm.press("Esc", "I")
    gm.expect(item.true_name in [each.name for each in items_of(gm.campaign, owner.id)], "an item is identified")
