"""Score one of Otter's test files, from which of its cases passed."""

from nearmark.autograder import OtterSettings
from nearmark.runtime.cases import PROBLEMS
from nearmark.runtime.question import ANSWER, Observation, Question
from nearmark.runtime.verdict import Example, Verdict


def judge_test(question: Question, settings: OtterSettings, observation: Observation) -> Verdict:
    test, outcome = settings.tests[question.id], (observation.get(ANSWER) or [{}])[0]
    cases = test["cases"]
    match outcome:
        case {"passed": list(passed), "said": list(said)} if len(passed) == len(said) == len(cases):
            failed = [index for index, result in enumerate(passed) if result is not True]
        case _:
            what = PROBLEMS.get(str(outcome.get("problem")), PROBLEMS["unreadable"])
            return Verdict("wrong", f"The tests of `{question.id}` {what}.")
    if not failed:
        return Verdict("right", "Right.", question.points)

    earned = sum(case["points"] for index, case in enumerate(cases) if index not in failed)
    points = 0 if test["all_or_nothing"] else round(earned, 6)
    message = f"{len(failed)} of {len(cases)} test cases failed."
    shown = [index for index in failed if settings.show_hidden or not cases[index]["hidden"]]
    first = cases[(shown or failed)[0]]
    return Verdict(
        "partly right" if points else "wrong",
        message if shown else f"{message} The public ones pass.",
        points,
        hint=str(first["failure_message"] or "") if shown else "",
        mistake=f"failed {first['name']}",
        example=Example("", "", str(said[shown[0]])[:3000]) if shown else None,
    )
