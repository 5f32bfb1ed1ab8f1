"""Pillars: choose the two that hold the most water."""
