"""The built-in rule sets. Nothing imports them: `carom.rules` finds them by name."""
