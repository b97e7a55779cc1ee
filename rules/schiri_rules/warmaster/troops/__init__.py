"""What units and characters are: their vocabulary, how a piece is read, and the sample armies."""
