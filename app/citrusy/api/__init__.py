"""HTTP: routes, request bodies, errors and limits, over the use cases in `citrusy.service`."""
