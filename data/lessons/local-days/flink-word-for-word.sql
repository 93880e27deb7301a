-- Flink SQL's windows start at midnight in the session's zone.
SELECT window_start, count(*) AS orders
FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' DAY))
GROUP BY window_start, window_end
