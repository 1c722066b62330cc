def wait_until(qtbot, condition):
    """The limit only ends a hang: under an emulator, a moment's work takes many seconds."""
    qtbot.waitUntil(condition, timeout=300_000)
