"""Train the same networks with stronger and stronger L2 penalties."""

import numpy as np
from curve import GRID, X, draw, errors, networks, norm

from ddcore import lab
from ddcore.lab import nn

LAMBDAS = np.array([1e-6, 1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3])


def sweep(activation, steps, seed):
    rng = np.random.default_rng([seed, 1])
    y, net = draw(rng), networks(rng, len(LAMBDAS), activation)
    adam = nn.Adam(nn.cosine_decay(0.03, steps), beta2=0.99)
    trainer = nn.Trainer(net, nn.squared_error, adam, rng, penalty=nn.L2(LAMBDAS))
    for _ in range(steps):
        trainer.step(X, y)

    train, test = errors(net, y)
    outputs = net.forward(X)
    return {
        "lam": LAMBDAS,
        "train": train,
        "test": test,
        "norm": norm(net.weights),
        "z": np.concatenate([outputs[0], outputs[2]], axis=-1),  # what each unit receives
        "fits": net(GRID)[..., 0],
        "y": y[..., 0],
        "example": lab.typical(np.log(test)),
        "parameters": sum(p[0, 0].size for p in net.parameters),
    }


def run(seed):
    return sweep(nn.Tanh, 3000, seed) | {"relu": sweep(nn.ReLU, 1000, seed)}
