"""Results in, presentation out."""
