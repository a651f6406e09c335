import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from combat_site.cli import main
from tests.importers.builders import BLOCK, imported

ROOT = Path(__file__).parents[2]


def test_it_prints_the_characters_and_makes_no_data_folder(tmp_path):
    (tmp_path / "ilse.txt").write_bytes(BLOCK.encode())
    command = [sys.executable, "-c", "from combat_site.cli import main; main()", "read-sheet"]
    env = os.environ | {"DECLAREUP_DATA_DIR": str(tmp_path / "data")}
    (ilse,) = json.loads(
        subprocess.check_output([*command, tmp_path / "ilse.txt"], env=env, cwd=ROOT)
    )
    assert (ilse["name"], ilse["ruleset"]) == ("Ilse Brandão", "classic")
    assert (ilse["traits"]["willpower"], len(ilse["warnings"])) == (6, 1)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("bad.json", "JSON is broken"), ("no", "No such file")]
)
def test_a_refusal_is_one_line(tmp_path, name, cause):
    (tmp_path / "bad.json").write_text("{")
    with pytest.raises(SystemExit, match=cause):
        main(["read-sheet", str(tmp_path / name)])


def test_every_example_in_the_manual_imports():
    manual = (ROOT / "docs/importing.md").read_text(encoding="utf-8")
    examples = re.findall(r"```(?:text|csv|json)\n(.*?)```", manual, re.DOTALL)
    assert [len(imported(example)) for example in examples] == [1, 1, 2, 2, 1, 1]
