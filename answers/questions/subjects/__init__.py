"""Example questions, about the rules and not, and what can be learnt from them."""
