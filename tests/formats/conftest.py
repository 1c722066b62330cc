import shutil
from contextlib import ExitStack, closing

import pytest

from app.actions.files import open_campaign


@pytest.fixture
def open_saved(tmp_path):
    """Opens a copy, since opening upgrades it."""
    with ExitStack() as stack:
        yield lambda path: stack.enter_context(closing(open_campaign(shutil.copyfile(path, tmp_path / path.name))))
