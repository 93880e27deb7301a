-- The filter does not name ts, so the optimizer moves it below the watermark. Only paid orders then move that.
SELECT window.start AS window_start, count(*) AS orders
FROM orders
WHERE status = 'paid'
GROUP BY window(ts, '1 minute')
