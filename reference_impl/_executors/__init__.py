"""What all ops share: promotion, broadcasting, `out=`, in-place writes and recording."""
