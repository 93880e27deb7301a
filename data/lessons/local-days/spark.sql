-- Spark's windows start at midnight UTC, whatever the session's zone.
SELECT window.start AS window_start, count(*) AS orders
FROM orders
GROUP BY window(ts, '1 day')
