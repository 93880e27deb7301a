SELECT id, items / 2 AS half FROM orders
