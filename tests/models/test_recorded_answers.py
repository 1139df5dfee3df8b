import json

import pytest

from tests.models.recorded_answers import CASES, FILE, answers

EVERY_SETTING = [(Model, place) for Model in CASES for place in range(len(CASES[Model][2]))]


@pytest.mark.parametrize(("Model", "place"), EVERY_SETTING)
def test_a_seed_gives_what_it_always_gave(Model, place):
    expected = json.loads(FILE.read_text())[Model.__name__][place].split()
    assert list(answers(Model, CASES[Model][2][place])) == expected
