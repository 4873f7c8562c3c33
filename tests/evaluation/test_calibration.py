import pytest

from histnorm.evaluation.calibration import errors_in_least_confident, expected_calibration_error


def test_confidences_that_match_their_accuracy_have_no_error():
    assert expected_calibration_error([0.75] * 4 + [1.0], [1, 1, 1, 0, 1]) == 0


def test_gaps_in_different_bins_do_not_cancel():
    error = expected_calibration_error([0.95, 1.0, 0.25, 0.25], [True, False, True, True])
    assert error == pytest.approx((0.475 + 0.75) / 2)


def test_errors_are_found_from_the_least_confident_up():
    confidences, right = [0.1, *[0.9] * 8, 0.5], [False, *[True] * 8, False]
    assert errors_in_least_confident(confidences, right) == 0.5
    assert errors_in_least_confident(confidences, right, share=0.2) == 1
    assert errors_in_least_confident([0.5], [True]) is None


def test_equal_confidences_are_no_better_than_chance():
    assert errors_in_least_confident([1.0] * 10, [False] + [True] * 9) == pytest.approx(0.1)
