"""The machinery behind DataLoader."""
