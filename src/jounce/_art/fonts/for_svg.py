from typing import Any


def font_options(svg: str) -> dict[str, Any]:
    return {}
