"""What every feature's routes use: routing, bodies, parameters, problems and streams."""
