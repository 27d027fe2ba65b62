"""The formats of Ricochet Robots: deals, DriftingDroids' IDs and dumps, ASP and PDDL."""
