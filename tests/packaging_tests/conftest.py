import sys
from pathlib import Path

# packaging/ is a folder of scripts, not a package: as one it would shadow the library of that name.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
