"""The browser app: a server that holds the rules, and a page that holds none."""
