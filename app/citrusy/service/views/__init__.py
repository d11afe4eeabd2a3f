"""What callers get to see. Names and fields are those of the API, and frozen with it.

They are plain dataclasses, which the API serialises as they are, without validating them again.
"""
