"""What the installed torch offers: every callable, with its overloads, keywords and defaults."""
