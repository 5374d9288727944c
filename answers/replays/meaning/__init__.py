"""From clauses to the story that they tell."""
