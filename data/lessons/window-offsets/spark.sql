-- The last argument moves the windows: 23:00 UTC is midnight in Paris, in winter.
SELECT window.start AS window_start, count(*) AS orders
FROM orders
GROUP BY window(ts, '1 day', '1 day', '23 hours')
