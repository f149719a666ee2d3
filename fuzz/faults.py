"""Telling a refusal from a fault, and keeping the shortest input for each kind of fault."""

import dis
import signal
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from types import FrameType

import jounce as jn

PATIENCE = 2  # Seconds of CPU time, which a busy machine does not stretch.

PACKAGE = Path(jn.__file__).parent


class Hang(BaseException):
    """One input took too long."""


def is_refusal(error: BaseException) -> bool:
    """A TypeError or ValueError counts only if Jounce worded it, in a `raise` of its own."""
    if not isinstance(error, TypeError | ValueError):
        return isinstance(error, jn.JounceError)
    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    is_raised = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return is_raised and Path(code.co_filename).is_relative_to(PACKAGE)


class Faults:
    def __init__(self, folder: Path) -> None:
        self.kinds: dict[str, int] = {}  # With the length of the shortest input.
        self._folder = folder
        self._runs = self._refusals = 0
        warnings.simplefilter("ignore", jn.JounceWarning)
        warnings.simplefilter("error", RuntimeWarning)  # NumPy's word for an overflow or a NaN.
        signal.signal(signal.SIGPROF, _interrupt)

    def __str__(self) -> str:
        return f"{self._runs:,} inputs, {self._refusals:,} refused, {len(self.kinds)} kinds of fault"

    def run(self, check: Callable[[str], None], text: str) -> None:
        self._runs += 1
        # A sanitizer ends the process at once, and this file then holds the cause.
        self._write("last.input", text)
        try:
            signal.setitimer(signal.ITIMER_PROF, PATIENCE)
            try:
                check(text)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in a Rust library is no Exception.
            if is_refusal(error):
                self._refusals += 1
            else:
                self._keep(error, text)

    def _keep(self, error: BaseException, text: str) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        place = ([f for f in frames if Path(f.filename).is_relative_to(PACKAGE)] or frames)[-1]
        kind = f"{type(error).__name__}-{Path(place.filename).stem}-{place.name.strip('<>')}"
        if kind not in self.kinds:
            print(f"Fault: {self._folder / kind}.input", flush=True)
        if len(text) <= self.kinds.get(kind, len(text)):
            self.kinds[kind] = len(text)
            self._write(f"{kind}.input", text)
            self._write(f"{kind}.traceback", "".join(traceback.format_exception(error)))

    def _write(self, name: str, text: str) -> None:
        (self._folder / name).write_bytes(text.encode(errors="surrogatepass"))


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise Hang
