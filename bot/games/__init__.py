"""One package for each game, with all that is particular to it: command, presenter and images."""
