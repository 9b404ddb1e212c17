"""What a campaign is made of, declared so that it can move to a database with other ids."""
