"""The three problems on a graph that is no grid: one for each way of searching."""
