"""Equipment at the table: Inventories, Scales, a merchant's stock and loot."""
