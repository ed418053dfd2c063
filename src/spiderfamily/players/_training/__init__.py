"""Learning a network by self-play. The learning itself needs the train extra."""
