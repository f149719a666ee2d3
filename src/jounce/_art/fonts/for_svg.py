from typing import Any


def font_options(svg: str) -> dict[str, Any]:
    return {}


def missing_fonts(root: Any) -> list[str]:
    return []
