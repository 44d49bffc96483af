"""The exercises, their known mistakes, and the checker."""
