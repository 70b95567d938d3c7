"""The tensor itself: dtypes, devices, strides and memory."""
