"""The library's public functions. Each takes what a user has, and hands it to the layers below."""
