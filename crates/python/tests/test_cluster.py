"""A real scheduler and worker processes, all on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import distributed
import pytest
import truth

import tilewise
from tilewise import cluster
from tilewise.cluster import _split

LOOPBACK_ONLY = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Site:
    """A scheduler and its workers, started as an operator would start them."""

    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], []
        self.tables = folder / "tables"
        self.env = {
            **os.environ,
            "PYTHONPATH": str(Path(__file__).with_name("guard")),
            "ADDRESS_LOG": str(folder / "addresses"),
            "TILEWISE_CACHE": str(self.tables),
        }

    def start(self):
        card = self.folder / "scheduler.json"
        self.launch("dask_scheduler", "--port=0", f"--scheduler-file={card}")
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def launch(self, module, *args):
        words = [sys.executable, "-m", f"distributed.cli.{module}", *args, *LOOPBACK_ONLY]
        self.processes.append(subprocess.Popen(words, env=self.env, cwd=self.folder))
        return self.processes[-1]

    def staff(self):
        while len(self.workers) < 2:
            self.workers.append(
                self.launch("dask_worker", self.address, "--no-nanny", "--nthreads=1")
            )
        wait_until(lambda: len(self.client.nthreads()) == 2)

    def kill_a_worker(self):
        if len(self.workers) == 2:
            self.workers.pop().kill()

    def python(self, *args):
        words = [sys.executable, *map(str, args)]
        return subprocess.run(words, env=self.env, capture_output=True, text=True, timeout=240)

    def busy_threads(self):
        return sum(self.client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    try:
        site.start()
        yield site
        site.client.close()
    finally:
        for process in site.processes:
            process.kill()
            process.wait()


@pytest.fixture
def site(running_site):
    running_site.staff()
    yield running_site
    addresses = set((running_site.folder / "addresses").read_text().split())
    assert addresses - {"'::1'"} == {"'127.0.0.1'"}


@pytest.fixture(scope="module")
def true():
    return truth.slide_distances(2, 4)


@pytest.fixture
def files(tmp_path, true):
    """3,000 boards whose ids are their places, and a name for their answers."""
    requests = ({"id": at, "board": [tiles[:4], tiles[4:]]} for at, tiles in enumerate(true))
    lines = [json.dumps(request) + "\n" for request in requests][-3000:]
    (tmp_path / "boards.jsonl").write_text("".join(lines))
    return tmp_path / "boards.jsonl", tmp_path / "answers.jsonl"


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_each_answered_once(answers, true):
    found = [(answer["id"], answer["length"]) for answer in read(answers)]
    assert found == list(enumerate(true.values()))[-3000:]


def saved_parts(answers):
    return sorted(Path(f"{answers}.parts").glob("*.jsonl"))


def test_a_batch_takes_every_kind_of_board(site, tmp_path, command):
    requests = [
        {"board": "BAA/CD_", "goal": "ABA/CD_"},
        {"board": "1 2 3/4 # 5/6 0 7"},
        {"board": "1 0/0 2", "goal": "? 1/2 ?"},
        {"board": "11/111/11", "layout": "hex"},
        {"board": "_1__/1110/_1__", "layout": "cube"},
        {"edges": [[0, 1]], "size": [1, 3]},
    ]
    (tmp_path / "in").write_text("".join(json.dumps(request) + "\n" for request in requests))
    summary = cluster.solve_file(tmp_path / "in", tmp_path / "out", scheduler=site.client)
    assert summary.optimal == len(requests)
    printed = command("solve", "--format=json", "in", cwd=tmp_path).stdout
    assert (tmp_path / "out").read_text(encoding="utf-8") == printed


def test_a_machine_builds_each_table_once(site, tmp_path):
    # One of the 80-move boards, which by itself earns tables that are large enough to be cached.
    (tmp_path / "in").write_text("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n" * 2)
    versions, done = set(), threading.Event()

    def watch():
        while not done.wait(0.002):
            versions.update((p.name, p.stat().st_ino) for p in site.tables.glob("*.table"))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        options = {"scheduler": site.client, "part_size": 1, "optimal": True, "memory": "100M"}
        assert cluster.solve_file(tmp_path / "in", tmp_path / "out", **options).optimal == 2
    finally:
        done.set()
        watcher.join()
    # A table that is built again is a new file under the old name.
    assert len(versions) == len({name for name, _ in versions}) > 0


def test_a_batch_is_answered_as_the_command_answers_it(site, command, tmp_path):
    lines = [
        '{"id":null,"board":"1 2 3/4 0 6/7 5 8","goal":"snail"}',
        '{"id":{"a":[1.50]},"board":"1_0/001/010"}',
        '{"id":"bad","board":"1 1/2 0"}',
        "",
        '{"board":[[1,0,1]],"buttons":[[0,1],[1,2]],"goal":"000"}',
        "not JSON",
        '{"board":"1 2 3/0 4 5/7 8 6","metric":"multi","goal":"1 2 3/4 5 6/7 0 8"}',
        '{"board":[[11,0],[3,4]],"states":12}',
        '{"board":"1 2 3/4 9 6/7 5 8","moves_as":"blank"}',
        '{"board":"1 2 3 4 0 5"}',
        '{"id":"cut","board":"1 2',
    ]
    source = tmp_path / "in.jsonl"
    source.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    summary = cluster.solve_file(
        source, tmp_path / "out", scheduler=site.address, part_size=3, goal="on"
    )
    printed = command("solve", source.name, "--format=json", "--goal=on", cwd=tmp_path).stdout
    assert (tmp_path / "out").read_text() == printed
    assert (summary.boards, summary.invalid, summary.resumed) == (10, 4, 0)


def test_a_killed_worker_loses_nothing(site, files, true):
    progress = []

    def kill_early(answered):
        progress.append(answered)
        if answered >= 300:
            site.kill_a_worker()

    cluster.solve_file(*files, scheduler=site.address, part_size=50, progress=kill_early)
    assert len(site.client.nthreads()) == 1
    assert progress == list(range(50, 3001, 50))
    assert_each_answered_once(files[1], true)


def test_a_killed_client_resumes(site, files, true):
    dying = """if True:
        import os, sys
        from tilewise.cluster import solve_file
        die = lambda answered: answered < 1000 or os.kill(os.getpid(), 9)
        solve_file(*sys.argv[1:3], scheduler=sys.argv[3], part_size=50, progress=die)
    """
    assert site.python("-c", dying, *files, site.address).returncode in (-9, 9)
    assert not files[1].exists()
    assert len(saved_parts(files[1])) == 20
    summary = cluster.solve_file(*files, scheduler=site.address, part_size=50)
    assert (summary.boards, summary.resumed, summary.optimal) == (3000, 1000, 3000)
    assert_each_answered_once(files[1], true)


def test_only_parts_that_are_whole_and_still_right_are_reused(site, files, true):
    def resumed(**options):
        return cluster.solve_file(*files, scheduler=site.client, part_size=1000, **options).resumed

    assert [resumed(), resumed(memory="1G")] == [0, 3000]
    first, second, _ = saved_parts(files[1])
    first.write_bytes(first.read_bytes()[:-20])
    second.write_bytes(b"")
    assert resumed() == 1000
    assert_each_answered_once(files[1], true)
    assert [resumed(optimal=True), resumed(goal="blank-first")] == [0, 0]
    files[0].write_text(files[0].read_text().replace('"id": 20159', '"id": "last"'))
    assert resumed() == 2000
    assert read(files[1])[-1]["id"] == "last"


def test_parts_of_the_first_release_merge_with_new_ones(site, tmp_path):
    old, answers = Path(__file__).with_name("first_release"), tmp_path / "answers.jsonl"
    shutil.copytree(old / "answers.jsonl.parts", f"{answers}.parts")
    saved_parts(answers)[-1].unlink()
    options = {"scheduler": site.client, "part_size": 3, "optimal": True}
    assert cluster.solve_file(old / "boards.txt", answers, **options).resumed == 9
    for now, then in zip(read(answers), read(old / "answers.jsonl"), strict=True):
        assert now.items() >= {key: then[key] for key in then if key != "error"}.items()


def test_no_file_of_the_users_is_replaced(files):
    files[1].write_text("precious")
    for output in files:
        with pytest.raises(FileExistsError):
            cluster.solve_file(files[0], output)
    assert files[1].read_text() == "precious"


def test_the_default_cluster_stays_on_loopback(site, files, true):
    done = site.python("-m", "tilewise.cluster", "batch", *files)
    assert (done.returncode, done.stderr) == (0, "boards 3,000, optimal 3,000\n")
    assert_each_answered_once(files[1], true)


@pytest.fixture
def no_head_start(monkeypatch):
    """Leaves even an easy board's proof to the workers."""
    monkeypatch.setattr(_split, "FIRST_SECONDS", 0)


def test_a_split_search_finds_the_true_distance(site, true, no_head_start):
    rounds = []
    for tiles in list(true)[1::6500]:
        board = [tiles[:4], tiles[4:]]
        answer = cluster.solve(board, scheduler=site.client, progress=rounds.append)
        assert (answer.length, answer.optimal) == (true[tiles], True)
        assert truth.replayed(board, answer.tiles) == (1, 2, 3, 4, 5, 6, 7, 0)
    assert len(rounds) > 5


def test_a_split_search_outlives_a_worker(site, no_head_start):
    # The first of Korf's hundred boards, which takes 57 moves.
    board = [[14, 13, 15, 7], [11, 12, 9, 5], [6, 0, 2, 1], [4, 8, 10, 3]]
    options = {"scheduler": site.address, "goal": "blank-first", "memory": "100M"}

    def kill_late(so_far):
        assert so_far.lower_bound <= 57 <= so_far.length
        if so_far.lower_bound >= 51:
            threading.Timer(0.02, site.kill_a_worker).start()

    answer = cluster.solve(board, progress=kill_late, **options)
    assert (answer.length, answer.optimal, len(site.workers)) == (57, True, 1)
    assert truth.replayed(board, answer.tiles) == tuple(range(16))


def test_a_split_search_at_its_limit_gives_true_bounds(site):
    words = ["--board", truth.HARD, "--goal=blank-first", "--memory=16M", "--time-limit=3"]
    done = site.python(
        "-m", "tilewise.cluster", "split", *words, "--format=json", "--scheduler", site.address
    )
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["optimal"]) == (3, False)
    assert answer["lower_bound"] <= 95 <= answer["length"]


# The first of Korf's hundred boards, which takes 57 moves.
KORF = [[14, 13, 15, 7], [11, 12, 9, 5], [6, 0, 2, 1], [4, 8, 10, 3]]


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("finisher", ["cluster", "one machine"])
def test_a_split_search_goes_on_from_the_middle_of_a_round(
    site, no_head_start, monkeypatch, tmp_path, backwards, finisher
):
    options = {"goal": "blank-first", "memory": "100M", "resume": tmp_path / "proof"}
    rounds = []

    def stop_within_a_round(so_far):
        rounds.append(so_far.lower_bound)
        if rounds.count(51) == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_split, "PROGRESS_SECONDS", 0)
        patch.setattr(_split, "SHORTEST_TASK_SECONDS", 1e-9)
        patch.setattr(_split.Search, "choose_end", lambda s, *_: setattr(s, "backwards", backwards))
        cluster.solve(KORF, scheduler=site.client, progress=stop_within_a_round, **options)
    [kept] = json.loads(options["resume"].read_text())["proofs"].values()
    assert (kept["lower_bound"], kept["backwards"]) == (51, backwards)
    assert kept["branches"]

    rounds.clear()
    if finisher == "cluster":
        monkeypatch.setattr(_split, "CHOICE_SECONDS", 0)
        forecasts = []
        watch = {"progress": lambda so_far: rounds.append(so_far.lower_bound)}
        answer = cluster.solve(
            KORF, scheduler=site.client, forecast=forecasts.append, **watch, **options
        )
        assert rounds[0] == 51 and forecasts
    else:
        answer = tilewise.solve(KORF, **options)
    assert (answer.length, answer.optimal) == (57, True)
    assert truth.replayed(KORF, answer.tiles) == tuple(range(16))
    with pytest.raises(tilewise.Error, match="another board"):
        cluster.solve("1 2/0 3", resume=options["resume"])


def test_workers_stop_when_their_client_dies(site, tmp_path):
    (tmp_path / "in").write_text(truth.HARD)
    words = ["batch", "in", "out", "--goal=blank-first", "--optimal", "--memory=16M"]
    words = [sys.executable, "-m", "tilewise.cluster", *words, "--scheduler", site.address]
    wait_until(lambda: site.busy_threads() == 0)
    with subprocess.Popen(words, cwd=tmp_path, env=site.env) as client:
        try:
            wait_until(lambda: site.busy_threads() == 1)
        finally:
            client.kill()
    wait_until(lambda: site.busy_threads() == 0)


def test_what_needs_no_search_needs_no_cluster():
    assert cluster.solve("2 1/3 0", workers=0).status == "unsolvable"
    for board, options in [("10/01", {}), ("1 2/0 3", {"metric": "multi"})]:
        with pytest.raises(ValueError, match="single metric"):
            cluster.solve(board, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
@pytest.mark.parametrize("words", [["batch", "in", "out", "--part-size=1"], ["split", "hard"]])
def test_ctrl_c_says_how_to_go_on(tmp_path, words):
    (tmp_path / "in").write_text(f"1 0/2 3\n\n{truth.HARD}")
    (tmp_path / "hard").write_text(truth.HARD)
    flags = ["--goal=blank-first", "--optimal", "--memory=16M"]
    with subprocess.Popen(
        [sys.executable, "-m", "tilewise.cluster", *words, *flags],
        cwd=tmp_path,
        env=Site(tmp_path).env,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as client:
        try:
            if "batch" in words:
                wait_until(lambda: saved_parts(tmp_path / "out"))
            else:
                assert client.stderr.readline().startswith("from ")
        finally:
            # As a terminal does, to the local workers too.
            os.killpg(client.pid, signal.SIGINT)
        printed, said = client.communicate(timeout=120)
    assert (client.returncode, "Traceback" in said) == (130, False), said
    assert "run the same command again" in said.splitlines()[-1]
    assert ("moves" in printed) == ("split" in words)
