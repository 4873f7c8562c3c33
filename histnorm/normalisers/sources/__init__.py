"""The parts of candidate sources that several backends share."""
