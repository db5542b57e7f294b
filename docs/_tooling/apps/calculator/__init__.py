"""The calculator: from published figures to a verdict and its working."""
