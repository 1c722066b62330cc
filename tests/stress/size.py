"""The stress tests run short by default, and at full size with BASETOWN_STRESS=full."""

import os


def sized(short, full):
    return full if os.environ.get("BASETOWN_STRESS") == "full" else short
