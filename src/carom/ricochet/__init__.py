"""The printed game, Ricochet Robots: its boards, deals and rounds, and other programs' formats."""
