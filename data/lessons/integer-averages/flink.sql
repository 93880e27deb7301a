SELECT window_start, avg(CAST(items AS DOUBLE)) AS basket
FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end
