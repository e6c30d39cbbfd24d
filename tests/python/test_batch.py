import copy
import pickle

import numpy as np
import pytest

import othorro
from conftest import after, refused
from othorro import Batch, Position


def check_arrays(batch, positions):
    assert list(batch) == positions
    for position, discs, mask in zip(positions, batch.observation, batch.legal_action_mask):
        cells = position.array * (1 if position.side == "X" else -1)
        assert (discs == np.stack([cells == 1, cells == -1], -1)).all()
        assert np.flatnonzero(mask).tolist() == [position.action(move) for move in position.moves()]
    assert batch.terminated.tolist() == [position.is_over for position in positions]
    assert batch.current_player.tolist() == ["XO".index(position.side) for position in positions]
    assert batch.score.tolist() == [position.score or 0 for position in positions]


@pytest.mark.parametrize("isa", othorro.isas())
@pytest.mark.parametrize(
    "size, flat", [(2, False), (3, False), (4, True), (5, False), (8, False), (8, True), (9, False), (10, True)]
)
def test_whole_games_equal_those_of_positions(size, flat, isa):
    batch = Batch(19, size, flat, isa=isa)
    positions = [Position(size, flat)] * 19
    while check_arrays(batch, positions) or not batch.terminated.all():
        actions = batch.random_actions(size)
        batch.step(actions)
        positions = [old if old.is_over else old.play(action) for old, action in zip(positions, actions)]
    assert size <= 3 or len(set(positions)) > 1


def test_every_board_that_has_a_start():
    for size, flat in [(size, False) for size in range(2, 65)] + [(size, True) for size in range(2, 63, 2)]:
        batch, positions = Batch(3, size=size, flat=flat), [Position(size, flat)] * 3
        for _ in range(6):
            actions = batch.random_actions(1)
            batch.step(actions)
            positions = [old if old.is_over else old.play(action) for old, action in zip(positions, actions)]
        check_arrays(batch, positions)


def test_shapes_and_types():
    batch = Batch(5, size=6)
    assert (batch.observation.shape, batch.legal_action_mask.shape) == ((5, 6, 6, 2), (5, 37))
    assert batch.observation.dtype == batch.legal_action_mask.dtype == batch.terminated.dtype == bool
    assert (len(batch), batch.size, batch.flat, batch[-1]) == (5, 6, False, Position(6))
    with pytest.raises(IndexError):
        batch[5]


def test_arrays_keep_their_contents():
    batch = Batch(4)
    arrays = [batch.observation, batch.legal_action_mask, batch.current_player]
    copies = copy.deepcopy(arrays)
    batch.step(batch.random_actions())
    assert not (batch.observation == arrays[0]).all() and all(map(np.array_equal, arrays, copies))


def test_actions_of_any_integer_type_and_layout():
    unaligned = np.frombuffer(b"\0" + np.array([19, 26], np.int32).tobytes(), np.int32, offset=1)
    for actions in [
        *(np.array([19, 26], dtype) for dtype in ("i1", "u1", ">i4", "i8", "u8")),
        np.array([26, 0, 19])[::-2],
        [19, 26],
        unaligned,
    ]:
        batch = Batch(2, flat=True)
        batch.step(actions)
        assert list(batch) == [Position(flat=True).play(move) for move in ("d3", "c4")]


@pytest.mark.parametrize(
    "actions, cause",
    [
        ([19, 0], "board 1: .* flips no disc"),
        ([19, 64], "board 1: .* pass"),
        ([19, -1], "board 1: action -1"),
        ([19, 2**32 + 19], "board 1: action 4294967315"),
        (np.array([2**64 - 1, 19], np.uint64), "board 0: action 1844"),
        ([19], r"shape \(2,\)"),
        ([[19], [19]], r"not \(2, 1\)"),
        ([19.0, 19.0], "float64"),
        ([True, True], "bool"),
    ],
)
def test_a_bad_action_changes_no_board(actions, cause):
    batch = Batch(2, flat=True)
    with refused(cause):
        batch.step(actions)
    assert list(batch) == [Position(flat=True)] * 2


def test_a_finished_game_ignores_its_action():
    batch = Batch.from_positions([after(99, 4), Position(4)])
    batch.step([2**40, 2])
    assert list(batch) == [after(99, 4), Position(4).play(2)]


def test_reset_and_copies():
    starts = [Position.parse(text) for text in ("XO-OX-+-- O", "XO-OX-+-- X", "XXXXX-+-- X")]
    for batch, first in (Batch.from_positions(starts), starts), (Batch(3, 5), [Position(5)] * 3):
        batch.step(batch.random_actions(1))
        later, twin = list(batch), pickle.loads(pickle.dumps(batch))
        batch.reset(np.array([False, True, False]))
        check_arrays(batch, [later[0], first[1], later[2]])
        check_arrays(twin, later)
        twin.reset()
        check_arrays(twin, first)
    with refused("bools, not of int"):
        batch.reset([0, 1, 2])


def test_one_shape():
    for other in Position(6), Position(flat=True), Position.from_board("+" + Position().board[1:]):
        with refused("board 1: .* share"):
            Batch.from_positions([Position(), other])
    with refused("one position or more"):
        Batch.from_positions([])
    with refused("count"):
        Batch(2**24, size=64)


def test_random_actions_are_seeded_and_even():
    batch = Batch.from_positions([after(20)] * 20_000)
    actions = batch.random_actions(5)
    assert (actions == batch.random_actions(5)).all() and (actions != batch.random_actions(6)).any()
    assert (batch.random_actions(np.random.default_rng(1)) == batch.random_actions(np.random.default_rng(1))).all()
    chosen, counts = np.unique(actions, return_counts=True)
    assert chosen.tolist() == np.flatnonzero(batch.legal_action_mask[0]).tolist()
    assert np.abs(counts / counts.mean() - 1).max() < 0.1


def test_one_seed_does_not_repeat_its_choice_at_each_step():
    batch, ranks = Batch(4000), []
    for _ in range(2):
        actions = batch.random_actions(1)
        ranks.append(batch.legal_action_mask.cumsum(1)[np.arange(4000), actions])
        batch.step(actions)
    assert abs(np.corrcoef(ranks)[0, 1]) < 0.1


@pytest.mark.parametrize("threads", [1, 3])
def test_labels(threads):
    positions = [after(plies, 6, seed=plies) for plies in range(22, 40)]
    batch = Batch.from_positions(positions)

    def actions_of(results):
        return [position.action(result.best_move or "pass") for position, result in zip(positions, results)]

    for options in {}, {"evaluation": "frontier=2", "algorithm": "minmax"}, {"evaluation": othorro.evaluate}:
        labels, results = (
            batch.search(3, threads=threads, **options),
            [othorro.search(p, 3, **options) for p in positions],
        )
        assert labels.value.tolist() == [result.value for result in results] and labels.action.tolist() == actions_of(
            results
        )
    labels, solutions = batch.solve(threads=threads), list(map(othorro.solve, positions))
    assert labels.value.tolist() == [solution.score for solution in solutions] and labels.action.tolist() == actions_of(
        solutions
    )
    assert labels.nodes.min() > 0 and list(batch) == positions
    with refused("board 0: .*127"):
        Batch(1, 12).solve(threads=threads)


@pytest.mark.parametrize("size, flat, empties", [(3, False, 2), (4, True, 3), (9, False, 40)])
def test_children_are_those_of_each_position(size, flat, empties):
    batch = Batch.from_positions(othorro.random_positions(8, empties, size, flat))
    for _ in range(4):
        parents = list(batch)
        batch, parent, action = batch.children()
        expected = [(at, each.action(move)) for at, each in enumerate(parents) for move in each.moves()]
        assert list(zip(parent.tolist(), action.tolist())) == expected
        children = [parents[at].play(move) for at, move in expected]
        check_arrays(batch, children)
        batch.step(batch.random_actions(1))
        batch.reset()
        assert list(batch) == list(pickle.loads(pickle.dumps(batch))) == children
        batch = batch[:40]


def test_a_batch_is_indexed_as_an_array_is():
    positions = othorro.random_positions(5, 20)
    batch = Batch.from_positions(positions)
    for index in [4, 0, 0, -1], np.array([2], np.uint8), [], slice(None, None, -2), np.arange(5) > 2:
        check_arrays(batch[index], [positions[at] for at in np.arange(5)[index]])
    assert len(batch[:0].search(1).value) == 0 and batch[np.int64(1)] == positions[1]
    for index, error in ([5], IndexError), ([-6], IndexError), ([True], othorro.Error), ([0.5], othorro.Error):
        with pytest.raises(error):
            batch[index]


def test_a_batch_from_arrays():
    positions = othorro.random_positions(3, 20, flat=True) + othorro.random_positions(3, 21, flat=True)
    boards = np.array([position.array for position in positions])
    sides = [position.side for position in positions]
    for batch in (Batch.from_array(boards, sides, flat=True),
                  Batch.from_array(np.asfortranarray(boards % 3), [side == "O" for side in sides], True, two="white")):
        batch.step(batch.random_actions(1))
        batch.reset()
        check_arrays(batch, positions)
    assert Batch.from_array(boards, "O")[5] == Position.from_array(boards[5], "O")
    walled = boards.copy()
    walled[1, 0, 0] = 2
    for arguments, cause in [((boards % 3,), "two="), ((boards[0],), "shape"), ((boards, [0, 1]), "one for each"),
                             ((boards, 2), "0 or 1"), ((boards * 3,), "board 0, row"), ((walled,), "1: .* walls")]:
        with pytest.raises(othorro.Error, match=cause):
            Batch.from_array(*arguments)


def test_a_batched_evaluation_gets_the_leaves_of_many_searches():
    sizes = []

    def discs(boards, to_move):
        sizes.append(len(boards))
        return boards.sum(axis=(1, 2)) + to_move

    positions, evaluation = othorro.random_positions(300, 30), othorro.Batched(discs)
    labels = Batch.from_positions(positions).search(3, evaluation=evaluation)
    assert np.mean(sizes) > 500
    alone = [othorro.search(position, 3, evaluation=evaluation) for position in positions[:20]]
    assert [(each.value, each.nodes) for each in alone] == list(zip(labels.value[:20], labels.nodes[:20]))
