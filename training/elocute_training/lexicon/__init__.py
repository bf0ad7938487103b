"""Builds the pronouncing lexicon. docs/text.md describes its sources and its binary format."""
