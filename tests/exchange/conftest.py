import json

import pytest

from app.exchange.importing import import_file
from rules.refusal import Refused
from tests.gm import dump


@pytest.fixture
def bring(campaign, tmp_path):
    """Imports text, bytes or a JSON document, and gives the summary."""

    def bring(content, name="sheet.csv"):
        content = json.dumps(content) if isinstance(content, dict) else content
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(campaign, path)

    return bring


@pytest.fixture
def refusal(campaign, bring):
    """Why an import is refused. It must change nothing."""

    def refusal(content, name="sheet.csv"):
        before = dump(campaign)
        with pytest.raises(Refused) as refused:
            bring(content, name)
        assert dump(campaign) == before
        return str(refused.value)

    return refusal
