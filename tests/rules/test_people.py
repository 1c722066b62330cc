from rules.people import charisma_modifier, most_followers, no_free_slot


def test_the_charisma_table(ruleset, person):
    masters = [person(charisma=score) for score in range(3, 19)]
    assert [charisma_modifier(who, ruleset.charisma) for who in masters] == [-2, *[-1] * 5, *[0] * 4, *[1] * 5, 2]
    assert "".join(str(most_followers(who, ruleset.charisma)) for who in masters) == "1223334444555667"


def test_the_last_slot_can_be_filled(ruleset, person):
    assert no_free_slot(person(), 3, ruleset.charisma) is None
    assert no_free_slot(person(), 4, ruleset.charisma) == "Osric has no free follower slot: Charisma 10 allows 4."
