-- In Flink, the average of integers is an integer.
SELECT window_start, avg(items) AS basket
FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end
