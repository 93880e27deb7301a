-- The watermark is the table's, so every order moves it.
SELECT window_start, count(*) AS orders
FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
WHERE status = 'paid'
GROUP BY window_start, window_end
