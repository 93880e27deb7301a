-- Spark has one delay: in append mode a window is written once, and then forgotten.
SELECT window.start AS window_start, count(*) AS orders
FROM orders
GROUP BY window(ts, '1 minute')
