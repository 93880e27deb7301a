-- Flink's usual deduplication. It keeps the earliest by event time, and waits for the watermark.
-- It never forgets an order, unless table.exec.state.ttl is set, which goes by the wall clock.
SELECT order_id, ts
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY order_id ORDER BY ts) AS place FROM orders)
WHERE place = 1
