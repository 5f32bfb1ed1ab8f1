"""Which frame each game message should show, and the delivery of the newest."""
