"""`fansolve serve`: the page, and the commands as `POST /api/<command>`."""
