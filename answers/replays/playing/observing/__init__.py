"""What a game that has been played says of a happening."""
