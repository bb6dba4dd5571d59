"""The rules of Texas Hold'em. No Django, input, output, clock or randomness."""
