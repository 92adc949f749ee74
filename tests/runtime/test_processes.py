import sys

import psutil
import pytest

from ninefold.runtime.processes import Child, ProcessError


def line(output):
    if answer := output.readline():
        return answer
    raise EOFError


@pytest.fixture
def start():
    """Afterwards neither a child nor its guard is left."""
    before, started = set(psutil.Process().children()), []

    def start_child(code):
        started.append(Child([sys.executable, "-S", "-u", "-c", code], max_output=10_000))
        return started[-1]

    yield start_child
    for child in started:
        child.close()
    assert set(psutil.Process().children()) <= before


def test_it_answers_again_and_again(start):
    child = start("while True: print(input().upper())")
    assert [child.ask(word, line, 60) for word in (b"a\n", b"b\n")] == [b"A\n", b"B\n"]


@pytest.mark.parametrize(
    ("code", "seconds", "kind", "words"),
    [
        ("while True: pass", 0.1, "timeout", ""),
        ("import sys; sys.exit('gave up')", 60, "exit", "gave up"),
        ("import os\nwhile True: os.write(2, b'no' * 99)", 60, "flood", "no"),
        # The grandchild holds the output open, so only the exit itself tells.
        ("import subprocess; subprocess.Popen(['sleep', '99'])", 60, "exit", ""),
    ],
)
def test_a_process_that_gives_no_answer_is_ended_with_the_reason(start, code, seconds, kind, words):
    child = start(code)
    with pytest.raises(ProcessError) as raised:
        child.ask(b"\n", line, seconds)
    assert (raised.value.kind, child.alive) == (kind, False)
    assert words in child.last_words()
