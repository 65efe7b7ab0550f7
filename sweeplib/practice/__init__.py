"""Checks, diagnoses, exercises and predictions: the ways in which a learner acts."""
