package tidemark.history;

import java.util.List;
import tidemark.rows.Schema;

/** What a side reads and writes, as its engine shows once the job is built and before any record has come. */
public record Description(List<Source> sources, List<Output> outputs) {
    /**
     * A stream or a static table that it asks for.
     *
     * @param path where it finds a table by itself; empty if it does not
     * @param filesPerBatch as many as it takes at each trigger; 0 if it does not say
     *
     */
    public record Source(String name, boolean stream, String path, int filesPerBatch) {}

    /**
     * One of its sinks.
     *
     * @param names by which it may pair with another side's, the most telling first
     * @param mode Spark's; empty on Flink
     * @param key its primary key, or the columns that it groups by
     */
    public record Output(List<String> names, String mode, List<String> key, Schema columns) {}
}
