"""The autograd graph and its backward walk. Nothing here knows any op."""
