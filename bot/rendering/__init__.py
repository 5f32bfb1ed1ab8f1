"""Drawing and encoding that every game's images share."""
