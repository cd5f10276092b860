"""What each kind of answer earns, and what its author is told."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearmark.building.key import public_part
from nearmark.runtime.compare import matches
from nearmark.runtime.judge import judge
from nearmark.runtime.observe import observe_question
from nearmark.runtime.question import Code, Rule, Tolerance


@pytest.fixture(scope="module")
def verdict(toy):
    def of(name, answer, public=False, **earlier):
        questions = {q.id: public_part(q) if public else q for q in toy.key.questions}
        namespace = {name: answer, **earlier}
        seen = {id: observe_question(questions[id], namespace) for id in namespace}
        return judge(questions[name], json.loads(json.dumps(seen)))

    return of


@pytest.mark.parametrize("wrap", [float, np.float32, np.array, lambda x: [x], pd.Series])
def test_a_right_function_may_return_any_container(verdict, wrap):
    assert verdict("spread", lambda values: wrap(np.ptp(values))).points == 3


@given(st.lists(st.integers(-99, 99), min_size=2, max_size=6), st.data())
def test_containers_do_not_matter_but_each_value_does(numbers, data):
    forms = [list, tuple, np.array, pd.Series, pd.DataFrame, lambda x: np.array(x, float)[:, None]]
    form, expected = data.draw(st.sampled_from(forms)), np.array(numbers)
    assert matches(form(numbers), expected, Tolerance())
    assert not matches(form(numbers[1:]), expected, Tolerance())
    numbers[data.draw(st.integers(0, len(numbers) - 1))] += 1
    assert not matches(form(numbers), expected, Tolerance())


def fails(values):
    raise ValueError("no good")


def sorts(values):
    values.sort()
    return values[-1] - values[0]


def borrows(values):
    from statistics import mean as average

    return average([float(np.ptp(values))])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (..., "is not answered yet"),
        (lambda values: None, "Finish it with a `return`"),
        (4, "should be a function"),
        (fails, "raised ValueError: no good"),
        (lambda values: "4", "text where a number is expected"),
        (lambda values: [1, 2], "length 2 where a single value is expected"),
        (lambda values: np.nan, "NaN"),
        (lambda values: -1, "the wrong value"),
        (borrows, "calls `statistics`"),
    ],
)
def test_the_first_problem_is_named(verdict, answer, said):
    result = verdict("spread", answer)
    assert said in result.message
    assert result.points == 0


def test_a_function_must_leave_its_input_alone(verdict):
    assert "changed the data" in verdict("spread", sorts).message


def test_a_known_mistake_gets_its_hint_however_it_is_written(verdict):
    for public in (True, False):
        result = verdict("spread", lambda values: sorted(values)[-1], public)
        assert result.hint == "How far is it from the smallest?"
        assert result.example.rows() == [
            ("Input", "values = [1, 5, 2]"),
            ("Expected", "4"),
            ("Got", "5"),
        ]
    assert verdict("spread", lambda values: values.sum()).hint == ""


def test_each_group_earns_its_share(verdict):
    result = verdict("spread", lambda values: max(*values, 0) - min(values))
    assert (result.status, result.points, result.example) == ("partly right", 2, None)
    assert "hidden tests of negative values" in result.message


def test_the_examples_alone_earn_nothing(verdict):
    assert verdict("spread", lambda values: {3: 4, 2: 7}[len(values)]).points == 0


@pytest.mark.parametrize("base", [object, float, int, str, list, set])
@pytest.mark.parametrize("name", ["spread", "width", "half", "even", "primes"])
def test_an_object_equal_to_everything_earns_nothing(verdict, name, base):
    class Agreeable(base):
        __eq__ = __le__ = __ge__ = __contains__ = lambda *_: True
        __ne__ = __lt__ = __gt__ = lambda *_: False
        __sub__ = __rsub__ = __hash__ = lambda *_: 0
        __call__ = lambda self, *_: self  # noqa: E731

    assert verdict(name, Agreeable()).points == 0


def test_a_value_is_right_to_the_stated_precision(verdict):
    assert [verdict("half", x).points for x in (11.5, 11.54, "11.5", 11.6, 11.4)] == [1, 1, 1, 0, 0]


def test_one_mistake_costs_once(verdict):
    assert verdict("width", 9).hint == "They are not in order."
    assert verdict("half", 4.5, width=9).followed_through
    assert verdict("half", 11.5, width=9).points == 1
    assert verdict("half", 4.5, width=23).points == 0
    assert verdict("half", 4.5, width=...).points == 0


@pytest.mark.parametrize("typed", ["ac", "A, C", "c and a", ["a", "c"], {"A", "C"}, "(A) (C)"])
def test_choices_may_be_typed_in_many_ways(verdict, typed):
    assert verdict("primes", typed).points == 2


def test_guessing_a_select_all_does_not_pay(verdict):
    choices = ["".join(chosen) for n in range(1, 5) for chosen in combinations("ABCD", n)]
    earned = {chosen: verdict("primes", chosen).points for chosen in choices}
    assert {c: p for c, p in earned.items() if p} == {"A": 1, "C": 1, "AC": 2, "ABC": 1, "ACD": 1}
    assert verdict("primes", "ACD").hint == "Try three."
    assert verdict("even", "AB").points == 0


def test_the_notebook_checks_only_the_form_of_a_graded_key(verdict):
    for name, right, wrong in (("width", 23, 9), ("even", "B", "A")):
        for answer in (right, wrong):
            result = verdict(name, answer, public=True)
            assert (result.status, result.hint) == ("recorded", "")
            assert "Only the form is checked" in result.message
    assert "one letter from A, B, C" in verdict("even", "E", public=True).message


def test_a_property_has_many_right_answers(verdict):
    answers = ([0, -5], np.array([3.0, 4.0]), [1, 1], [5, 0, 0])
    assert [verdict("point", answer).points for answer in answers] == [2, 2, 1, 0]


@pytest.mark.parametrize("text", ["Only the two extremes count.", "nonsense", ...])
def test_a_written_answer_is_never_scored(verdict, text):
    result = verdict("why", text)
    assert (result.status, result.points) == ("awaiting marking", None)


def test_a_broken_check_is_the_staffs_error(toy):
    [point] = [question for question in toy.key.questions if question.id == "point"]
    rule = Rule("text", Code("check", "def check(answer): return 1 / 0"))
    broken = replace(point, groups=[replace(point.groups[0], rules=[rule])])
    result = judge(broken, {"point": observe_question(broken, {"point": [3, 4]})})
    assert (result.status, result.points) == ("check failed", None)
    assert "ZeroDivisionError" in result.staff_detail
    assert "ZeroDivisionError" not in str(result)
