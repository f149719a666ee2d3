"""The renderer and the export formats. They see only frames."""
