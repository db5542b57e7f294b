"""`make choices`: fix the exam choices of new problems, before they are published."""

from _tooling.apps.practice import bank, published, questions
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import asks


def first_question(name: str, as_exam: bool) -> questions.Question:
    page = source.parse(bank.problem(name, as_exam))
    passage = next(passage for passage in page.passages if asks(passage.text))
    return questions.question(asks(passage.text)[0], run(page.code_beside(passage)))


def main() -> None:
    new = {}
    for topic in bank.TOPICS:
        for name in bank.names(topic):
            if name not in published.choices() and not first_question(name, False).choices:
                new[name] = [label for label, _ in first_question(name, True).choices]
    published.add(new)
    print(f"Added the choices of {len(new)} problems to {published.FILE.name}.")


if __name__ == "__main__":
    main()
