"""What every layer shares: positions, scores, limits, diagrams and what a game must say."""
