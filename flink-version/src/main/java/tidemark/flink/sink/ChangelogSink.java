package tidemark.flink.sink;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import tidemark.flink.clock.Progress;
import tidemark.flink.records.Change;
import tidemark.format.Csv;
import tidemark.format.Disk;
import tidemark.job.Mode;
import tidemark.result.InBatch;
import tidemark.schedule.Step;

/** The sink for totals that change: CSV rows led by their step, committed at each checkpoint. */
public record ChangelogSink(Path folder) {
    public <T extends Change> void attach(DataStream<T> changes, Progress progress) {
        FileSink<String> files = FileSink.forRowFormat(
                        org.apache.flink.core.fs.Path.fromLocalFile(folder.toFile()), new SimpleStringEncoder<String>())
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .build();
        changes.transform("last of each step", Types.STRING, new LastOfEachStep<>(progress))
                .sinkTo(files)
                .uid("changelog");
    }

    /**
     * Turns the changelog into what Spark would emit after each batch.
     *
     * @param mode update for the rows that changed, complete for the whole table
     * @param count only grows, so it tells the last of a key's rows when a checkpoint fell inside the step
     */
    public <T> List<InBatch<T>> read(
            List<Step> steps,
            Mode mode,
            Function<List<String>, T> parser,
            Function<T, Object> key,
            ToLongFunction<T> count)
            throws IOException {
        Map<Integer, Map<Object, T>> changes = new HashMap<>();
        BinaryOperator<T> later = BinaryOperator.maxBy(Comparator.comparingLong(count));
        for (List<String> cells : rows()) {
            T row = parser.apply(cells.subList(1, cells.size()));
            changes.computeIfAbsent(Integer.valueOf(cells.get(0)), step -> new HashMap<>())
                    .merge(key.apply(row), row, later);
        }
        List<InBatch<T>> emitted = new ArrayList<>();
        Map<Object, T> table = new HashMap<>();
        for (Step step : steps) {
            Map<Object, T> changed = changes.getOrDefault(step.number(), Map.of());
            table.putAll(changed);
            Integer batch = step.batch();
            if (batch != null) {
                (mode == Mode.COMPLETE ? table : changed)
                        .values()
                        .forEach(row -> emitted.add(new InBatch<>(batch, row)));
            }
        }
        return emitted;
    }

    /** Reads the output of a batch query, which emits each key once. */
    public <T> List<T> readFinal(Function<List<String>, T> parser) throws IOException {
        return rows().stream()
                .map(cells -> parser.apply(cells.subList(1, cells.size())))
                .toList();
    }

    private List<List<String>> rows() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        for (Path file : Disk.visible(folder)) {
            rows.addAll(Csv.read(file, List.of(), cells -> cells));
        }
        return rows;
    }

    /** Holds back each key's latest row of each step until the next checkpoint, so it needs no state of its own. */
    private static final class LastOfEachStep<T extends Change> extends CommitReporter<T, String> {
        private final Map<List<Object>, T> latest = new HashMap<>();

        LastOfEachStep(Progress progress) {
            super(progress);
        }

        @Override
        public void processElement(StreamRecord<T> envelope) {
            T change = envelope.getValue();
            latest.put(List.of(change.step(), change.key()), change);
        }

        @Override
        public void prepareSnapshotPreBarrier(long checkpoint) {
            finish();
        }

        @Override
        public void finish() {
            for (T change : latest.values()) {
                output.collect(new StreamRecord<>(change.step() + "," + Csv.line(change.cells())));
            }
            latest.clear();
        }
    }
}
