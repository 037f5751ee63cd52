"""What the first release, commit 5fbf4d6, stored still opens. It wrote the files beside this one:

    tilewise-cluster batch boards.txt answers.jsonl --part-size 3 --optimal
    tilewise-cluster batch boards.txt whole.jsonl

Never record them again. `test_cluster.py` merges these parts with new ones.
"""

import json
import pickle
import shutil
from pathlib import Path

import pytest

from tilewise import cluster

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("name", "options"), [("answers.jsonl", {"part_size": 3, "optimal": True}), ("whole.jsonl", {})]
)
def test_a_batch_resumes_from_its_parts(tmp_path, name, options):
    shutil.copytree(HERE / f"{name}.parts", tmp_path / f"{name}.parts")
    # No cluster can have no workers, so this fails if any board is solved again.
    summary = cluster.solve_file(HERE / "boards.txt", tmp_path / name, workers=0, **options)
    assert (summary.resumed, summary.optimal, summary.unsolvable, summary.invalid) == (10, 6, 2, 2)
    files = [path.read_bytes().splitlines() for path in (tmp_path / name, HERE / "answers.jsonl")]
    for now, then in (map(json.loads, lines) for lines in zip(*files, strict=True)):
        if "error" in then:  # Its words are for people, and may change.
            then["error"] = now["error"]
        assert now.items() >= then.items()


def test_pickled_results_keep_their_keys_and_their_text():
    for result, keys, text in pickle.loads((HERE / "results.pickle").read_bytes()):
        assert {key: getattr(result, key) for key in keys} == keys
        assert str(result) == text
