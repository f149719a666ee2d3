"""Pictures, and the trees of drawings, as SVG."""

from __future__ import annotations

import base64
import hashlib
import html
import io

from PIL import Image

from jounce._art.picture import (
    IDENTITY,
    Bitmap,
    Bounds,
    Group,
    Layer,
    Paint,
    Pen,
    Picture,
    Ramp,
    Shape,
    SvgDocument,
)
from jounce._base import checks
from jounce._base.color import Color
from jounce._geometry import affine, paths

_ROUND = Pen("round", "round", 4)


def picture_svg(picture: Picture) -> str:
    """SVG elements that draw the picture, in the art's coordinates."""
    return _layer_svg(picture)


def tree_svg(group: Group, window: Bounds) -> str:
    """SVG elements that draw what lies in this window of the page. Only a group may be unresolved."""
    if group.effect:
        # Wider, or each edge that lay on the window's would dim the pixels there once more.
        picture = group.original(affine.grow(window, affine.extent(window) / 10)) if group.original else None
        return picture_svg(picture) if picture else ""
    inside = "".join(
        [_shape_svg(each) if isinstance(each, Shape) else tree_svg(each, window) for each in group.layers]
    )
    if group.clip:
        inside = _clipped(inside, group.clip)
    return inside if group.opacity == 1 else f'<g opacity="{group.opacity:.4g}">{inside}</g>'


def stencil_svg(picture: Picture, paint: Color | Ramp) -> str:
    """SVG elements that show the paint as far as the picture is opaque."""
    left, top, right, bottom = picture.bounds
    box = f'x="{left:.9g}" y="{top:.9g}" width="{right - left:.9g}" height="{bottom - top:.9g}"'
    mask, name = _define("mask", f'mask-type="alpha" maskUnits="userSpaceOnUse" {box}', picture_svg(picture))
    ramp, fill = paint_svg("fill", paint, 1, name)
    return f'{mask}{ramp}<rect {box} {fill} mask="url(#{name})"/>'


def png_uri(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def _layer_svg(layer: Layer) -> str:
    if isinstance(layer, SvgDocument):
        return layer.text
    if isinstance(layer, Bitmap):
        height, width = layer.pixels.shape[:2]
        return f'<image width="{width}" height="{height}" href="{png_uri(Image.fromarray(layer.pixels))}"/>'
    if isinstance(layer, Shape):
        return _shape_svg(layer)
    inside = "".join(map(_layer_svg, layer.layers))
    if layer.matrix != IDENTITY:
        inside = f'<g transform="{affine.matrix_text(layer.matrix)}">{inside}</g>'
    return inside if layer.clip is None else _clipped(inside, Group((Shape(layer.clip, None, "evenodd"),)))


def _shape_svg(shape: Shape) -> str:
    path = _path(shape, "fill-rule")
    fill_ramp, fill = paint_svg("fill", shape.fill, shape.fill_opacity, f"fill{path}")
    stroke_ramp, stroke = paint_svg("stroke", shape.stroke, shape.stroke_opacity, f"stroke{path}")
    return f"{fill_ramp}{stroke_ramp}<path {path} {fill} {stroke}{_pen(shape) if shape.stroke else ''}/>"


def _path(shape: Shape, rule: str) -> str:
    if isinstance(shape.data, str):
        data = html.escape(shape.data)
    else:
        data = paths.write_path(shape.from_first_dash, min(affine.extent(shape.bounds), checks.LIMIT))
    transform = "" if shape.matrix == IDENTITY else f' transform="{affine.matrix_text(shape.matrix)}"'
    return f'd="{data}" {rule}="{html.escape(shape.fill_rule)}"{transform}'


def _pen(shape: Shape) -> str:
    pen = shape.pen if isinstance(shape.pen, Pen) else _ROUND
    values = {"width": f"{shape.stroke_width:g}", "linecap": pen.cap, "linejoin": pen.join}
    if pen.mitre_limit != _ROUND.mitre_limit:
        values["miterlimit"] = f"{pen.mitre_limit:g}"
    if pen.dashes:
        values["dasharray"] = " ".join(f"{dash:g}" for dash in pen.dashes)
        values["dashoffset"] = f"{pen.dash_offset:g}"
    order = ' paint-order="stroke"' if shape.is_fill_on_top else ""
    return "".join(f' stroke-{key}="{html.escape(value)}"' for key, value in values.items()) + order


def paint_svg(role: str, paint: Paint | None, opacity: float, user: str) -> tuple[str, str]:
    """The element that a ramp needs, and the attributes. `user` tells equal ramps apart."""
    element = ""
    if isinstance(paint, Ramp):
        element, name = _ramp(paint, user)
        value = f"url(#{name})"
    elif isinstance(paint, Color):
        value, opacity = paint.hex, opacity * paint.opacity
    else:
        return "", f'{role}="none"'
    return element, f'{role}="{value}"' + _opacity(role, opacity)


def _opacity(role: str, opacity: float) -> str:
    return "" if opacity == 1 else f' {role}-opacity="{opacity:.4f}"'


def _ramp(ramp: Ramp, user: str) -> tuple[str, str]:
    ends = [ramp.start.real, ramp.start.imag, ramp.end.real, ramp.end.imag, *(ramp.radii or ())]
    keys = ("fx", "fy", "cx", "cy", "fr", "r") if ramp.radii else ("x1", "y1", "x2", "y2")
    values = {key: f"{value:.9g}" for key, value in zip(keys, ends, strict=True)}
    if not ramp.is_relative:
        values["gradientUnits"] = "userSpaceOnUse"
    if ramp.matrix != IDENTITY:
        values["gradientTransform"] = affine.matrix_text(ramp.matrix)
    if ramp.spread != "pad":
        values["spreadMethod"] = html.escape(ramp.spread)
    stops = "".join(
        f'<stop offset="{at:.4g}" stop-color="{color.hex}"{_opacity("stop", opacity * color.opacity)}/>'
        for at, color, opacity in ramp.stops
    )
    attributes = " ".join(f'{key}="{value}"' for key, value in values.items())
    return _define("radialGradient" if ramp.radii else "linearGradient", attributes, stops, user)


def _clipped(inside: str, clip: Group) -> str:
    element, name = _clip(clip, inside)
    return f'{element}<g clip-path="url(#{name})">{inside}</g>'


def _clip(clip: Group, user: str) -> tuple[str, str]:
    """A clipPath holds no groups, so one that has a clip of its own becomes a clipped box."""
    before, members, pending = [], [], list(clip.layers)
    for layer in pending:
        if isinstance(layer, Shape):
            members.append(f"<path {_path(layer, 'clip-rule')}/>")
        elif layer.clip is None:
            pending += layer.layers
        else:
            element, name = _clip(layer, user)
            before.append(element)
            members.append(f'<path d="M-1e7 -1e7H1e7V1e7H-1e7Z" clip-path="url(#{name})"/>')
    outer, name = _clip(clip.clip, user) if clip.clip else ("", "")
    element, name = _define("clipPath", name and f'clip-path="url(#{name})"', "".join(members), user)
    return "".join([*before, outer, element]), name


def _define(tag: str, attributes: str, content: str, user: str = "") -> tuple[str, str]:
    """An element and its id. That is a hash, so that two elements with one id are the same."""
    name = "j" + hashlib.blake2s((attributes + content + user).encode(), digest_size=6).hexdigest()
    return f'<{tag} id="{name}" {attributes}>{content}</{tag}>', name
