"""The page: a console in a browser, and the web server that carries it."""
