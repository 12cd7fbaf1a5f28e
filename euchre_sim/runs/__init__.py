"""Long work: blocks of deals, worker processes and the saved folder."""
