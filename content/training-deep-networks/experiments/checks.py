"""Check backpropagation against measured slopes: for many nudges, and with planted bugs."""

import numpy as np

from ddcore.lab import nn, toy_data

SIZES, RUNS, EPS = [2, 4, 4, 4, 4, 1], 15, 1e-5
NUDGES = np.geomspace(1e-12, 0.1, 23)


class WrongSlope(nn.Tanh):
    def slope(self, a):
        return 1 - np.abs(a)  # should be 1 - a * a


class NoTranspose(nn.Dense):
    def backward(self, grad):
        return grad @ self.W  # should be self.W.mT


class AveragedTwice(nn.Dense):
    def gradients(self, grad):
        d_W, d_b = super().gradients(grad)
        return d_W, d_b / grad.shape[-2]  # the loss has already divided by the batch size


def network(seed, bug="None", copies=(RUNS,)):
    layers = nn.mlp(SIZES, np.random.default_rng(seed), hidden=nn.Tanh, copies=copies).layers
    if bug == "Slope":
        layers[5] = WrongSlope()  # the third layer's activation
    elif bug == "Transpose":
        layers[2] = NoTranspose(*layers[2].parameters)  # the second layer
    elif bug == "Bias":
        layers[6] = AveragedTwice(*layers[6].parameters)  # the fourth layer
    return nn.Network(layers)


def by_parameter(net, x, y):
    """The median relative error of each layer's weights and biases in turn."""
    ends = np.cumsum([p[0].size for p in net.parameters])[:-1]
    gradients = nn.check_gradients(net, x, y, nn.squared_error, eps=EPS)
    pair = [np.split(gradient, ends, axis=-1) for gradient in gradients]
    return np.median(list(map(nn.relative_error, *pair, strict=True)), axis=1)


def share_of_loss_left(net, x, y):
    before = nn.squared_error(net(x), y)
    trainer = nn.Trainer(net, nn.squared_error, nn.Adam(0.01), rng=None)
    for _ in range(300):
        trainer.step(x, y)
    return np.median(nn.squared_error(net(x), y) / before)


def run(seed):
    x, y = toy_data.xor(32, np.random.default_rng(seed))
    x /= x.std()
    net = network(seed, copies=(len(NUDGES), RUNS))
    errors = [
        nn.relative_error(*nn.check_gradients(net, x, y, nn.squared_error, None, NUDGES, both))
        for both in (False, True)
    ]
    bugs = ["None", "Slope", "Transpose", "Bias"]
    return {
        "nudges": NUDGES,
        "sided": np.median(errors, axis=-1),
        "bugs": bugs,
        "errors": np.array([by_parameter(network(seed, bug), x, y) for bug in bugs]),
        "left": np.array([share_of_loss_left(network(seed, bug), x, y) for bug in bugs]),
        "runs": RUNS,
        "layers": len(SIZES) - 1,
    }
