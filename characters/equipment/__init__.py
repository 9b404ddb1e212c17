"""Equipment at the table: Inventories, Scales, a merchant's stock, loot, Props and Tweaks."""
