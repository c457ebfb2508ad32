import _thread
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import flipzuma

# With no budget to end it, only an interrupt can.
ENDLESS = {"solver": "backtrack", "budget": 2**63}


def load(tables, seed):
    """What a data loader's worker does. Sampling uses threads, which a fork leaves behind."""
    wins = list(tables.sample_zuma(500, win=True, seed=seed))
    steps = tables.zuma_steps([win.board for win in wins], [win.hand for win in wins])
    return steps.tolist(), wins[0], str(wins[0].line)


def test_threads_share_a_handle(tables):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(partial(load, tables), range(8))) == [load(tables, seed) for seed in range(8)]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_are_sent_a_handle(tables, method):
    expected = [load(tables, seed) for seed in range(4)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(partial(load, tables), range(4)).get(60) == expected


def answer_from_own_tables(folder, count):
    tables = flipzuma.open_tablebase(folder)
    return [pickle.dumps(tables.zuma("RR", "R")) for _ in range(count)]


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="open files cannot be counted here")
def test_answers_from_a_worker_share_their_files(folder):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        answers = list(map(pickle.loads, pool.apply(answer_from_own_tables, (folder, 50))))
    before = len(os.listdir("/proc/self/fd"))
    assert all(len(answer.line) == 1 for answer in answers)
    assert len(os.listdir("/proc/self/fd")) <= before + 1


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system does not fork")
def test_a_worker_inherits_a_handle_that_is_in_use(tables):
    expected, ended, context = load(tables, 1), threading.Event(), multiprocessing.get_context("fork")

    def keep_busy():
        while not ended.is_set():
            load(tables, 2)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_busy)
        try:
            for _ in range(5):
                results = context.Queue()
                context.Process(target=lambda to: to.put(load(tables, 1)), args=[results], daemon=True).start()
                assert results.get(timeout=60) == expected
        finally:
            ended.set()


@pytest.mark.parametrize(
    "call",
    [
        lambda tables, folder: tables.flip("+" * 200, **ENDLESS),
        lambda tables, folder: tables.flip_wins(["+" * 200], **ENDLESS),
        lambda tables, folder: tables.flip("++-" * 1660, misere=True).line,
        lambda tables, folder: list(tables.sample_flip(None, near_miss=True, reduced=True)),
        lambda tables, folder: flipzuma.build(folder, game="zuma", max_board=21),
    ],
)
def test_a_long_call_lets_another_thread_run_and_stops_on_ctrl_c(tables, tmp_path, call):
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        call(tables, tmp_path)
    assert not list(tmp_path.glob("*.fzt"))


def test_an_exception_from_progress_ends_a_build(tmp_path):
    with pytest.raises(ZeroDivisionError):
        flipzuma.build(tmp_path, game="zuma", max_board=21, progress=lambda task, done: 1 / 0)
    assert not list(tmp_path.glob("*.fzt"))
