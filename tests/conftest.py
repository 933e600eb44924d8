import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    """Run the real command in an empty folder. No run may end in a traceback."""

    def run(*arguments, stdin=b"", env=None):
        command = [sys.executable, "-m", "unstencil", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, env=env, check=False)
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert "Traceback" not in done.err, done.err
        return done

    return run
