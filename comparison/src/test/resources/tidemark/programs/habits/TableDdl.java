package shop;

import static org.apache.flink.table.api.Expressions.*;

import org.apache.flink.table.api.*;

/** Revenue per store and minute, in the Table API. */
public class TableDdl {
    public static void main(String[] args) throws Exception {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.getConfig().set("table.local-time-zone", "UTC");
        tables.executeSql("""
        CREATE TABLE orders (
          order_id BIGINT, store STRING, cents BIGINT, ts TIMESTAMP_LTZ(3),
          WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE
        ) WITH (
          'connector' = 'kafka', 'topic' = 'orders', 'scan.startup.mode' = 'earliest-offset',
          'properties.bootstrap.servers' = 'kafka.shop.invalid:9092',
          'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601'
        )""");
        tables.executeSql("""
        CREATE TABLE revenue (
          window_start TIMESTAMP(3), store STRING, orders BIGINT, cents BIGINT,
          PRIMARY KEY (window_start, store) NOT ENFORCED
        ) WITH (
          'connector' = 'jdbc', 'table-name' = 'revenue',
          'url' = 'jdbc:postgresql://db.shop.invalid:5432/shop'
        )""");
        tables.from("orders")
                .window(Tumble.over(lit(1).minutes()).on($("ts")).as("w"))
                .groupBy($("w"), $("store"))
                .select(
                        $("w").start(),
                        $("store"),
                        $("order_id").count(),
                        $("cents").sum())
                .executeInsert("revenue")
                .await();
    }
}
