"""Finding fonts, shaping text and drawing glyphs."""
