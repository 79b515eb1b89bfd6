"""Cue cards: questions and answers that are picked, not spoken or typed."""
