CREATE VIEW minutes AS
SELECT window_time AS minute_time, count(*) AS orders
FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end, window_time;

-- Only window_time carries the watermark on: window_start and window_end are plain timestamps.
SELECT window_start, max(orders) AS busiest
FROM TABLE(TUMBLE(TABLE minutes, DESCRIPTOR(minute_time), INTERVAL '5' MINUTE))
GROUP BY window_start, window_end
