"""A folder for each feature, with its routes, use cases, views, statements and tables.

A folder's `views.py` holds what callers get to see. Those names and fields are the API's, and
are frozen with it.
"""
