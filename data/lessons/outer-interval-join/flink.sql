-- Spark drops a record at or before its watermark, and Flink's is 1 ms short of that.
CREATE VIEW timely_orders AS SELECT * FROM orders
WHERE CURRENT_WATERMARK(ts) IS NULL OR ts > CURRENT_WATERMARK(ts) + INTERVAL '0.001' SECOND;

CREATE VIEW timely_payments AS SELECT * FROM payments
WHERE CURRENT_WATERMARK(ts) IS NULL OR ts > CURRENT_WATERMARK(ts) + INTERVAL '0.001' SECOND;

SELECT o.order_id, p.payment_id
FROM timely_orders o LEFT JOIN timely_payments p
  ON o.order_id = p.order_id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '1' MINUTE
