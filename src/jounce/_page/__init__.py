"""A scene as a web page that carries its own engine."""
