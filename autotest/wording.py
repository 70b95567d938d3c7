"""A finding in words, for the command line and for pytest alike."""

import textwrap

from autotest.results import Cause

_FORMS_NAMED = 6


def printable(text: str) -> str:
    """A target's messages may hold escape sequences, which must not drive the terminal."""
    return "".join(
        each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in text
    )


def _some(names: list[str]) -> str:
    rest = len(names) - _FORMS_NAMED
    return ", ".join(names[:_FORMS_NAMED]) + f" and {rest:,} more" * (rest > 0)


def describe_cause(cause: Cause, target: str, with_script: bool = True) -> str:
    finding = cause.finding
    facts = [("torch:", finding.expected), (f"{target}:", finding.actual)]
    if finding.needs:
        facts.append(("needs:", ", ".join(finding.needs)))
    seen, cases = map(sum, zip(*cause.counts.values(), strict=True))
    facts.append(("seen in:", f"{seen:,} of {cases:,} cases"))
    if others := [form for form in cause.counts if form != finding.form]:
        facts.append(("also in:", _some(others)))
    width = max(len(label) for label, _ in facts)
    details = "\n".join(f"{label:{width}} {text}" for label, text in facts)
    text = f"{finding.subject}, {finding.outcome.value}: {finding.summary}\n"
    text += textwrap.indent(details, "   ")
    # The script starts at the margin, so that it can be pasted as it is.
    return printable(f"{text}\n\n```python\n{finding.script}```" if with_script else text)
