from app.ui.widgets.picker import Picker


def test_it_starts_on_the_first_choice_and_keeps_what_was_picked(qtbot):
    qtbot.addWidget(picker := Picker("Who", [(1, "Osric"), (None, "The fund")]))
    assert picker.currentText() == "Osric"
    picker.pick(None)
    picker.offer([(2, "Nyx"), (1, "Osric"), (None, "The fund")])
    assert picker.currentText() == "The fund"
