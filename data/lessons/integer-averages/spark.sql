SELECT window.start AS window_start, avg(items) AS basket
FROM orders
GROUP BY window(ts, '1 minute')
