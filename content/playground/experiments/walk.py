"""Every set-up of the walk-through, trained REPEATS times."""

import numpy as np
from runs import AXIS, Run
from setups import LAST_EPOCH, WALK

FRAMES = [1, 3, 10, 30, 100, LAST_EPOCH]  # the epochs at which the map is kept
EPOCHS = np.union1d(np.geomspace(1, LAST_EPOCH, 36).round().astype(int), FRAMES)


def record(setup, seed):
    run = Run(setup, seed)
    train, test, maps = [], [], []
    for epoch in EPOCHS:
        run.train_until(epoch)
        train.append(run.loss(*run.train))
        test.append(run.loss(*run.test))
        if epoch in FRAMES:
            maps.append(run.net(run.grid).reshape(-1, len(AXIS), len(AXIS)))
    x, y = run.train
    result = {
        "train": np.array(train),  # (epochs, repeats)
        "test": np.array(test),
        "maps": np.array(maps, dtype=np.float16),  # (frames, repeats, rows, columns)
        "points": np.concatenate([run.points[:, : run.cut], y], axis=-1),
        "error": run.error(*run.test),
        "confidence": np.abs(run.net(x)).mean(axis=(1, 2)),
    }
    if not setup.layers:  # one neuron: its sum over ‖w‖ is the distance to the boundary
        length = np.linalg.norm(run.net.weights[0], axis=1, keepdims=True)
        result["margin"] = (y * run.net.forward(x)[0] / length).mean(axis=(1, 2))
    return result


def run(seed):
    result = {"epochs": EPOCHS, "frames": np.array(FRAMES)}
    for name, setup in WALK.items():
        result |= {f"{name}.{key}": array for key, array in record(setup, seed).items()}
    return result
