"""Who sits at the table: bidders, card players, and how a name or a file becomes one."""
