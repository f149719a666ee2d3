"""Jounce's exceptions and warnings."""


class JounceError(Exception):
    """The base of every error that is particular to Jounce."""


class ArtError(JounceError):
    """A file, font, text or path cannot be turned into art."""


class RemovedError(JounceError):
    """A body, joint or emitter was used after it was removed from its scene."""


class ExportError(JounceError):
    """A file cannot be written."""


class JounceWarning(UserWarning):
    """Jounce did something other than what was asked, and says what."""


class ArtWarning(JounceWarning):
    """Part of an artwork was left out."""
