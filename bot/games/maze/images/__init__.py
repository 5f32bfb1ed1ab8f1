"""Images of a maze: the floor map, the first-person view, the solution and the replay."""
