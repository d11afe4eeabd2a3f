"""The use cases. They know nothing of HTTP, and give their answers as the types in `views`."""
