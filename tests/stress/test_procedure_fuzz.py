import subprocess
import sys

LINES = 1500


def test_spoiled_steps_get_only_clear_refusals_under_a_cap_on_memory():
    command = [sys.executable, "-m", "tests.stress.procedure_fuzz", str(LINES)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    assert LINES / 10 < int(done.stdout) < LINES / 2  # so that both the refusals and the runs were tried
