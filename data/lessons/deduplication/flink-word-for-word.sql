-- Flink's usual deduplication. It keeps the earliest by event time, waits for the watermark, and never forgets an order.
SELECT order_id, ts
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY order_id ORDER BY ts) AS place FROM orders)
WHERE place = 1
