"""The door to the library: its public functions, and what else the command and the app ask for."""
