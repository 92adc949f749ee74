"""The games. Each owns its rules, names, evaluation, diagram, words and notation."""
