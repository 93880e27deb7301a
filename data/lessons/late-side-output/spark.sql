-- Spark only counts the groups that it drops, in numRowsDroppedByWatermark. No row is ever marked late.
SELECT window.start AS window_start, count(*) AS orders, false AS late
FROM orders
GROUP BY window(ts, '1 minute')
