import numpy as np
from sklearn.datasets import load_digits

from ddcore import lab


def test_the_digits_are_those_of_scikit_learn():
    images, labels = lab.digits()
    np.testing.assert_array_equal(images * 16, load_digits().images)
    np.testing.assert_array_equal(labels, load_digits().target)
