"""Sessions, dailies, deadlines and settings: what handlers and jobs call to reach the database."""
