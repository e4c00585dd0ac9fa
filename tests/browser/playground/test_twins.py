"""What the playground computes in JavaScript is what the lab computes in numpy."""

import runpy
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ddcore.lab import nn, toy_data
from tests.project import REPOSITORY

runs = runpy.run_path(str(REPOSITORY / "content/playground/runs.py"))
SEVEN = tuple(toy_data.FEATURES)[:7]

TRAIN = """({ sizes, output, settings, parameters, x, y, orders }) => {
  const net = new (PG.engine())(sizes, settings.activation, output);
  net.layers.flatMap(({ W, b }) => [W, b]).forEach(({ values }, i) => values.set(parameters[i]));
  return orders.map((order) => (net.epoch({ x, y }, order, settings), net.loss({ x, y })));
}"""


@pytest.mark.parametrize(("data", "output"), [("spirals", "tanh"), ("bumps", "linear")])
def test_five_epochs_give_the_same_losses(playground, data, output):
    page, rng = playground(), np.random.default_rng(0)
    offered = page.evaluate(
        "['activation', 'penalty', 'optimizer'].map((key) => [...PG.CHOICES[key].keys()])"
    )
    assert [len(options) for options in offered] == [4, 3, 3]
    points, y = toy_data.DATA_SETS[data](53, rng)  # so that the last batch is a short one
    x = toy_data.features(points, SEVEN) / 5
    for activation, penalty, optimizer in product(*offered):
        setup = runs["Setup"](
            data, SEVEN, (8, 5), activation=activation, penalty=penalty, optimizer=optimizer
        )
        trainer = runs["trainer_for"](setup, rng, copies=())
        orders = [rng.permutation(len(x)) for _ in range(5)]
        job = {"sizes": setup.sizes, "output": output, "settings": vars(setup) | {"inputs": None}}
        job["parameters"] = [p.ravel().tolist() for p in trainer.net.parameters]
        job |= {"x": x.tolist(), "y": y.ravel().tolist(), "orders": np.array(orders).tolist()}
        expected = []
        for order in orders:
            trainer.epoch(x, y, order)
            expected.append(nn.squared_error(trainer.net(x), y))
        assert np.ptp(expected) > 1e-5, setup
        assert_allclose(page.evaluate(TRAIN, job), expected, rtol=0, atol=1e-9, err_msg=str(setup))


def test_samples_and_their_features_are_the_same(playground):
    page = playground()
    for data, number in zip(toy_data.DATA_SETS, [1, 2, 15, 400, 995, 996], strict=True):
        got = page.evaluate(
            """(changes) => {
              const { train, test } = PG.points({ ...PG.DEFAULTS, ...changes });
              const { x, y } = PG.examples([...train, ...test], Object.keys(PG.FEATURES));
              return { x: x.map((row) => [...row]), y, cut: train.length };
            }""",
            {"data": data, "sample": number, "noise": 0.3, "share": 70},
        )
        points, y = runs["sample"](runs["Setup"](data, noise=0.3), number, seed=0)
        assert got["cut"] == 350
        assert_allclose(got["y"], y.ravel())
        assert_allclose(got["x"], toy_data.features(points, list(toy_data.FEATURES)), atol=1e-12)


def test_any_state_survives_the_address_and_any_address_gives_a_state(playground):
    faults = playground().evaluate("""() => {
      let seed = 1;
      const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
      const some = (most, make) => Array.from({ length: below(most + 1) }, make);
      const place = () => (below(1201) - 600) / 100;
      const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
      const faults = [];
      for (let round = 0; round < 500; round++) {
        const state = {
          ...PG.DEFAULTS, noise: below(16) / 10, share: 10 + 10 * below(9), seed: 1 + below(9999),
          sample: 1 + below(996), test: !below(2), discrete: !below(2), alone: !below(2),
          inputs: Object.keys(PG.FEATURES).filter(() => below(2)),
          layers: some(6, () => 1 + below(8)),
          points: some(3, () => [place(), place(), below(2) ? 1 : -1]),
        };
        state.edits = some(2, () => [0, 0, below(state.inputs.length + 1), place()]);
        for (const [key, choices] of Object.entries(PG.CHOICES)) {
          state[key] = [...choices.keys()][below(choices.size)];
        }
        const text = PG.serialize(state), at = below(text.length);
        if (!same(PG.parse(text), { state, ignored: [] })) faults.push(text);
        const damaged = text.slice(0, at) + "%-9,;&=e "[below(9)] + text.slice(at + below(3));
        const read = PG.parse(damaged).state;
        if (!same(PG.parse(PG.serialize(read)).state, read)) faults.push(damaged);
      }
      return faults;
    }""")
    assert faults == []
