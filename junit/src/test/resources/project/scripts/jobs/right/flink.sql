SELECT id, CAST(items AS DOUBLE) / 2 AS half FROM orders
