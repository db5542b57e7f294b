"""`make choices`: put new problems on record, before they are published. It only ever adds."""

from _tooling.apps.practice import bank, published
from _tooling.apps.practice.posed import Problem, problems_of


def record_of(problem: Problem) -> published.Record:
    question = problem.exam.first_question
    choices = [choice.value for choice in question.choices]
    return published.record(problem.practice.text, str(question.key), choices)


def main() -> None:
    records = {}
    drawn_choices = {}
    for topic in bank.TOPICS:
        for problem in problems_of(topic):
            records[problem.name] = record_of(problem)
            is_a_number = not problem.practice.first_question.choices
            if is_a_number:
                drawn_choices[problem.name] = records[problem.name]["choices"]

    added = published.add(published.RECORDS_FILE, records)
    print(f"Added {added} problems to {published.RECORDS_FILE.name}.")
    added = published.add(published.CHOICES_FILE, drawn_choices)
    print(f"Added the choices of {added} problems to {published.CHOICES_FILE.name}.")


if __name__ == "__main__":
    main()
