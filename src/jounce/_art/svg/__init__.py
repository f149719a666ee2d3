"""SVG: resvg draws it, and its outline is worked out or traced."""
