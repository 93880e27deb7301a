-- The same text as Spark's. Flink SQL's join does not drop a record for being late.
SELECT o.order_id, p.payment_id
FROM orders o LEFT JOIN payments p
  ON o.order_id = p.order_id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '1' MINUTE
