"""One file for each command. They import heavy modules only once they run."""
