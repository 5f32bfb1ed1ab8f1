"""One package for each game. They do not import each other."""
