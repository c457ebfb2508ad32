import copy

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import flipzuma
import flipzuma.gym


def test_grades_puzzles_and_counts_are_those_of_the_command_line(tables, command_line):
    grade = tables.zuma("RRYY", "RY").grade
    assert (grade.best_moves, grade.solutions, grade.chance) == (4, 1, pytest.approx(0.7))
    assert tables.flip("++++").grade == flipzuma.Grade(1, None, pytest.approx(1 / 3))
    for game in ("zuma", "flip"):
        puzzles = getattr(tables, f"puzzles_{game}")(9, unique=True, length=range(5, 11), seed=2)
        printed = command_line(f"puzzle {game} --count 9 --unique --length 5..10 --seed 2")
        assert [(it.board, it.grade.chance) for it in puzzles] == [(it["board"], it["chance"]) for it in printed]
    assert [tables.count_zuma(minimal=True, reduced=True)] == command_line("export zuma --minimal --reduced --count")
    assert tables.count_flip(length=64) == 2**64
    assert sum(tables.flip_census(by="length", max_len=300)["boards"]) == 2**301 - 1


def test_a_data_set_is_that_of_the_command_line(tables, command_line):
    drawn = tables.sample_zuma(3, each=("length", "steps"), length=range(9, 11), reduced=True, scramble=True, seed=4)
    options = "--each length --each steps --length 9..10 --reduced --scramble --seed 4 --split 2,1,1"
    printed = command_line(f"export zuma --sample 3 {options}")
    assert [(it.board, it.position.split((2, 1, 1), seed=4)) for it in drawn] == [
        (it["board"], it["split"]) for it in printed
    ]
    [shortest] = tables.sample_zuma(1, shortest=True, steps=5, colours="RY")
    assert shortest.board == command_line("export zuma --limit 1 --steps 5 --colours RY")[0]["board"]
    assert shortest.svg().startswith("<svg")


def test_no_answer_ends_a_batch(tables):
    lines = [
        "B into gap 1, W into gap 3",
        ["W into gap 9", "B into gap 6"],
        "W2 B0",
        -1,
        "no idea",
        [{"a": 1}],
        "\ud800",
    ]
    replays = tables.replay_zuma_many(["RRWWRRBBRR"] * 6, ["WB"] * 6, lines[:6])
    assert [it.verdict for it in replays] == ["optimal"] * 2 + ["unfinished"] * 2 + ["unreadable"] * 2
    assert [it.over for it in replays] == [True] * 3 + [False] * 3
    assert tables.replay_zuma("RY", "R", line=lines[6]).verdict == "unreadable"
    assert tables.replay_zuma("RY", "R", line="Impossible.").verdict == "optimal"


def test_the_environment_passes_gymnasiums_checker(tables):
    check_env(gymnasium.make("flipzuma/Zuma-v0", tables=tables).unwrapped)


def test_the_environments_values_lead_to_a_shortest_game(tables):
    env = flipzuma.gym.ZumaEnv(tables, length=range(8, 13), steps=range(3, 6))
    for seed in range(5):
        _, info = env.reset(seed=seed)
        rewards, steps, is_over = [], info["steps"], False
        while not is_over:
            best = {move.steps for move in tables.zuma(info["position"]).moves}
            assert set(info["action_steps"][info["action_mask"] == 1]) == best
            _, reward, is_over, _, info = env.step(numpy.flatnonzero(info["action_steps"] == info["steps"])[0])
            rewards.append(reward)
        assert rewards == [0] * (steps - 1) + [1]
    env.reset(options={"position": flipzuma.ZumaPosition("RR", "R")})
    twin = copy.deepcopy(env)
    assert [it.step(action)[1:3] for it, action in [(env, 1), (env, 0), (twin, 0)]] == [(0, True), (0, True), (1, True)]
