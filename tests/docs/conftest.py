import pytest

import jounce as jn


@pytest.fixture
def few_frames(monkeypatch):
    """Exports of scenes keep their whole motion, but draw one small frame a second."""
    export = jn.export

    def sparse(source, file, **options):
        if isinstance(source, jn.Scene) and not str(file).endswith((".png", ".html", ".js")):
            options.update(fps=1, scale=0.25)
        return export(source, file, **options)

    monkeypatch.setattr(jn, "export", sparse)
