package tidemark.job;

/** One way of writing the jobs. */
public enum Side {
    SPARK("Spark"),
    FLINK_DATASTREAM("Flink DataStream"),
    FLINK_TABLE("Flink Table");

    private final String title;

    Side(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
