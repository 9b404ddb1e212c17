"""Tweaks and Tempers. A pair is a draft on a card until its owner and the Director both agree."""
