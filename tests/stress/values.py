"""Random values for any described field: mostly ordinary, sometimes at a limit, now and then past it."""

from msgspec import NODEFAULT, structs

from rules.fields import Kind, fields_of

ORDINARY = ("Osric", "Nyx", "Wat", "Ann", "Bo", "Sword", "common", "archer", "dwarf", "Frost Lance")
AWKWARD = ("<b>x</b>", "R&D", 'O\'Hara "Q"', "=1+1", "%_\\", "Ælfrǣd ß", "李", "🐉", "{0}", "a\nb", "İ", "-", " ", "")
DICE = ("d4", "1d6", "d8", "2d6", "d20", "3d6+1", "d1", "d6-3", "1d4p", "1d6x100", "d%")


class Values:
    def __init__(self, random, wildness=0.04):
        self.random, self.wildness = random, wildness

    def chance(self, of):
        return self.random.random() < of

    def text(self, most=120):
        if self.chance(self.wildness):
            return "W" * (most + self.chance(0.05))
        return self.random.choice(AWKWARD if self.chance(0.15) else ORDINARY)

    def number(self, least, most, usual):
        if self.chance(0.01):
            return self.random.choice((least - 1, most + 1))
        if self.chance(self.wildness):
            return self.random.choice((least, most, most))
        low = max(least, 0)
        return self.random.randint(low, min(most, low + usual))

    def of(self, field):
        if field.optional and self.chance(0.5):
            return None
        match field.kind:
            case Kind.WHOLE:
                return self.number(field.least or 0, field.most or 10, self.random.choice((2, 4, 15)))
            case Kind.MONEY:
                return self.number(field.least or 0, field.most, self.random.choice((500, 50_000, 2_000_000)))
            case Kind.DIE:
                return self.random.choice(DICE)
            case Kind.SWITCH:
                return self.chance(0.5)
            case Kind.CHOICE:
                return self.random.choice(list(field.type))
            case Kind.GROUP:
                return self.new(field.type)
            case Kind.LIST:
                return tuple(self.of(field.item) for _ in range(self.random.randint(0, 3)))
        return self.text(field.most or 120)

    def new(self, struct_type, **given):
        asked = [f for f in fields_of(struct_type) if f.default is NODEFAULT or f.default == "" or self.chance(0.5)]
        return struct_type(**{field.name: self.of(field) for field in asked} | given)

    def changed(self, struct, choices=None):
        """As a form would give it back: a field with choices holds one of them."""
        changes = {}
        for field in fields_of(type(struct)):
            if field.name in (choices or {}):
                options = [value for value, _ in choices[field.name]]
                if options and self.chance(0.6):
                    some = self.random.sample(options, self.random.randint(1, min(3, len(options))))
                    changes[field.name] = tuple(some) if field.kind is Kind.LIST else some[0]
            elif getattr(struct, field.name) == "" or self.chance(0.3):
                changes[field.name] = self.of(field)
        return structs.replace(struct, **changes)

    def one_setting_changed(self, field, value):
        """Somewhere down a tree of settings, one value is new, or one row is gone or doubled."""
        if field.kind is Kind.GROUP:
            part = self.random.choice(fields_of(field.type))
            return structs.replace(value, **{part.name: self.one_setting_changed(part, getattr(value, part.name))})
        if field.kind is Kind.LIST and value:
            at = self.random.randrange(len(value))
            row = self.one_setting_changed(field.item, value[at])
            return (*value[:at], *self.random.choice(((row,), (row,), (), (value[at], row))), *value[at + 1 :])
        if field.kind is Kind.WHOLE and value is not None and self.chance(0.4):
            return value + self.random.choice((-1, 1))
        return self.of(field)
