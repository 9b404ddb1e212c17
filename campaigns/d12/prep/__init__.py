"""What Three Phases adds to a prepared Scene. Its Battle is in `battle.prepared`."""
