"""Learning a network by self-play. It needs the train extra."""
