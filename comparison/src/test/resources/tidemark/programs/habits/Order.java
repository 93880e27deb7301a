package shop;

import java.time.Instant;

/** An order, as it stands in the topic. */
public class Order {
    public long order_id;
    public String store;
    public long cents;
    public String ts;

    public long millis() {
        return Instant.parse(ts).toEpochMilli();
    }
}
