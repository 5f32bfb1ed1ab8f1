"""One module for each command, with the controls that it posts. Each adds its own routes."""
