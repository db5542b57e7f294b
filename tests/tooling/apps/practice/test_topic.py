"""The reading of a topic's file."""

import pytest

from _tooling.apps.practice.topic import Topic

SOUND = """---
title: Errors: the share removed
place: 23
lesson: the-rule#two-worked-examples
redrawn: [3, 23, 23]
---
```python
n = 12
```

There are <<n>> rows.
"""


def topic_from(text, folder):
    path = folder / "topic.md"
    path.write_text(text, encoding="utf-8")
    return Topic(path)


def test_the_front_matter_is_read_and_the_lesson_is_found_in_the_nav(tmp_path):
    topic = topic_from(SOUND, tmp_path)
    assert topic.title == "Errors: the share removed"
    assert topic.place == 23
    assert topic.redrawn == [3, 23, 23]
    assert topic.taught == {
        "lesson": "The rule and its proof",
        "address": "../lessons/the-rule/#two-worked-examples",
        "core": True,
    }
    assert topic.compiled.exercise.render(n=12).strip() == "There are 12 rows."


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ("place: 23", "place 23", "`name: value`, unlike: place 23"),
        ("place: 23", "place: 2.5", "`place:`, a number"),
        ("the-rule#", "a-rule#", "name its `lesson:`"),
        ("---\n```python", "```python", "close the front matter"),
        ("```python", "```text", "follow it with ```python"),
    ],
)
def test_a_malformed_file_says_what_to_mend(tmp_path, right, wrong, advice):
    topic = topic_from(SOUND.replace(right, wrong), tmp_path)
    with pytest.raises(ValueError, match=advice):
        topic.compiled.exercise.render()
