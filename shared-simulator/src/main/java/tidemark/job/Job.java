package tidemark.job;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.history.Results;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** A job with its settings: all that a side is told besides the records of each step. */
public interface Job extends Serializable {
    /**
     * How a job's records come.
     *
     * @param extension of its step files, which hold a record on each line
     * @param timed whether its records have an event time, and so a watermark
     * @param mostCuts how many batches a single file is cut into, at most
     * @param cutUnit those batches hold a multiple of so many lines
     */
    record Input(String extension, int filesPerBatch, boolean timed, int mostCuts, int cutUnit) {
        /** As many as TP 10's stream has. Each costs Spark about a quarter of a second, however few its records. */
        private static final int TOPIC_BATCHES = 10;

        public Input(String extension, int filesPerBatch, boolean timed) {
            this(extension, filesPerBatch, timed, 30, 1_000);
        }

        public long linesPerCut(long lines) {
            return ((lines - 1) / ((long) mostCuts * cutUnit) + 1) * cutUnit;
        }

        /** The size of a batch of a topic that holds so many. */
        public long recordsPerCut(long records) {
            return Math.max(cutUnit, (records - 1) / TOPIC_BATCHES + 1);
        }
    }

    String name();

    /** Every setting, by the name of its option. */
    Map<String, String> settings();

    /** The same job with these settings, and the default for those left out. Other names are ignored. */
    Job with(Map<String, String> settings);

    Input input();

    /** The names of the streams that it reads. If there are several, a line of a step starts with one and a tab. */
    List<String> streams();

    String streamOf(String record);

    /** Whether a stream's records name their own partition, whatever file or topic they come from. */
    default boolean splitsByValue(String stream) {
        return false;
    }

    /** Null unless its stream is split by value. */
    default @Nullable String partitionOf(String record) {
        return null;
    }

    /** A record as its step holds it, once its partition and its place in the run are known. */
    default String placed(String record, int partition, long place) {
        return record;
    }

    default Idleness idleness(String stream) {
        return Idleness.NEVER;
    }

    /** Whether, on the shared clock, the order within a step cannot change its rows. Several readers then share a step. */
    boolean ignoresOrder();

    /**
     * Whether a side's checkpoint holds its whole watermark. Of several inputs' Spark keeps only the least, and Flink forgets
     * how far it went while one was idle. Either would then keep records that an uninterrupted run drops.
     */
    default boolean resumes(Side side) {
        boolean mayIdle = clock() == Clock.NATIVE
                && !streams().stream().map(this::idleness).allMatch(Idleness.NEVER::equals);
        return streams().size() == 1 || (side.engine() == Side.Engine.FLINK && !mayIdle);
    }

    /** The static tables, which are whole before the first step. */
    default Map<String, Schema> tables() {
        return Map.of();
    }

    /** The columns that tell which rows are about the same thing. */
    List<String> key();

    /** Empty for a job whose sides have one output each, with the columns that they give it. */
    default Optional<Pairing> pairing() {
        return Optional.empty();
    }

    /** Whether a side has the output that is compared. */
    default boolean isWrittenBy(Side side) {
        return pairing().filter(output -> output.lacking().contains(side)).isEmpty();
    }

    default Rules rules() {
        return Rules.NONE;
    }

    /** How many rows one record may count in, as far as is known. */
    default int rowsPerRecord() {
        return 1;
    }

    Mode mode();

    Clock clock();

    /** Both engines' session zone, and that of a time with no offset. */
    ZoneId zone();

    Strictness strictness();

    List<Side> sides();

    /** The name of the class that holds a side's code, or that runs its source. */
    String code(Side side);

    /** A side's code, if it is not part of Tidemark. */
    Optional<Source> source(Side side);

    boolean writesParquet();

    /** Whether each side also runs its code as a batch query, which must give the final table. */
    default boolean hasBatchQuery() {
        return false;
    }

    /** The job's own result files, by name. The last is its main result. */
    Map<String, Rows> views(Results results);
}
