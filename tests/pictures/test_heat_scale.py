from itertools import pairwise

import numpy as np
import pytest

from ninefold.pictures.colour_scale import estimate_shade, proven_shade, round_limit, shade

# Linear RGB as a person with no long-wave, or no medium-wave, cones sees it.
PROTAN = np.array([[0.11, 0.89, 0], [0.11, 0.89, 0], [0, 0, 1]])
DEUTAN = np.array([[0.29, 0.71, 0], [0.29, 0.71, 0], [-0.02, 0.02, 1]])
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def linear(colour):
    return (np.array(list(bytes.fromhex(colour[1:]))) / 255) ** 2.2


@pytest.mark.parametrize("sight", [np.eye(3), PROTAN, DEUTAN], ids=["usual", "protan", "deutan"])
def test_good_and_bad_stay_apart_and_in_order_for_colour_blind_people(sight):
    def seen(amount):
        return np.clip(sight @ linear(shade(amount)), 0, 1)

    for amount in (0.25, 0.5, 0.75, 1):
        apart = seen(amount) ** (1 / 2.2) - seen(-amount) ** (1 / 2.2)
        assert np.linalg.norm(apart) > 0.2
    for side in (1, -1):
        light = [LUMINANCE @ seen(side * step / 10) for step in range(11)]
        assert all(paler > deeper for paler, deeper in pairwise(light))


def test_proven_results_are_deeper_than_any_estimate():
    for result, value in (("win", 1e9), ("loss", -1e9)):
        colours = estimate_shade(value, 10), proven_shade(result, 60), proven_shade(result, 1)
        estimate, slow, quick = (LUMINANCE @ linear(colour) for colour in colours)
        assert estimate > slow > quick


@pytest.mark.parametrize("largest", [1e-7, 0.3, 1, 10, 10.5, 999, 1000, 123_456])
def test_a_scale_ends_just_beyond_its_largest_value(largest):
    assert largest <= round_limit(largest) <= 1.5 * largest
