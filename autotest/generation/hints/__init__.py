"""One file of hints for each family of ops. Every file here is found automatically."""
