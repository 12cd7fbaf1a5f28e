import pytest

from results.study import expert, habits
from results.study.writing import Study


@pytest.mark.parametrize("habit", habits.HABITS, ids=lambda habit: habit.words)
def test_it_keeps_the_habit_or_does_no_worse(habit):
    _, gain = habits.put_to_expert(habit, layouts=3000)
    assert gain is None or gain.high > 0


def test_its_page_of_the_study_builds(tmp_path):
    expert.write(Study(tmp_path, size=0.002, jobs=1))
    page = (tmp_path / "expert.md").read_text(encoding="utf-8")
    assert "`expert` is first" in page
    assert page.count("| Never turn down a jack |") == 4
