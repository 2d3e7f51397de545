"""From a scene, a menu or a text to HTML and SVG. Pure."""
