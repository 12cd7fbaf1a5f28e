"""What compare, sweep, effect and tune say."""
