"""The routes, a module for each part of the API. Each is a few lines over one use case."""
