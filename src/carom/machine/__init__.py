"""What the machine has to offer: its free memory, its cores, and a cluster of others."""
