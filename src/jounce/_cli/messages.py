"""What the command says. Users' text passes through `plain`, so that a terminal never obeys it."""

from __future__ import annotations

import re
import sys
import traceback
from pathlib import Path
from typing import TextIO

# Control characters but for the line feed, the marks that reorder text, and bytes that were not UTF-8.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST = 600  # Characters in a message.


def plain(text: str) -> str:
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    print(plain(text).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def complain(kind: str, message: object) -> None:
    """One line on standard error."""
    line = " ".join(str(message).split("\n"))
    if len(line) > _LONGEST:
        line = f"{line[: _LONGEST // 2]} ... {line[-_LONGEST // 2 :]}"
    say(f"{kind}: {line}", sys.stderr)


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    complain("Warning", message)


def script_traceback(error: BaseException, script: Path) -> str | None:
    """The traceback from where it enters the user's script, if it does."""
    report = traceback.TracebackException.from_exception(error)
    files = [frame.filename for frame in report.stack]
    if str(script) in files:
        del report.stack[: files.index(str(script))]
        package = Path(__file__).parents[1]
        while _is_refusal(error) and Path(report.stack[-1].filename).is_relative_to(package):
            report.stack.pop()
    elif isinstance(error, SyntaxError) and error.filename == str(script):
        report.stack.clear()
    else:
        return None
    return "".join(report.format()).rstrip().expandtabs()


def _is_refusal(error: BaseException) -> bool:
    """Whether Jounce raises such errors on purpose, so that only the caller's lines matter."""
    from jounce._base.errors import JounceError

    return isinstance(error, JounceError | ValueError | TypeError)
