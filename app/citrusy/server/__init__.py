"""Puts the features together as one app, with the routes that are about the server itself."""
