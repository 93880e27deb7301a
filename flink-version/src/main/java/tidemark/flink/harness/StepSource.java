package tidemark.flink.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.assigners.FileSplitAssigner;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import tidemark.flink.records.Parsing;
import tidemark.job.Clock;
import tidemark.side.Task;

/** Flink's file source over the step folder, with one reader, and a marker after each file. */
public final class StepSource {
    private static final Duration DISCOVERY_INTERVAL = Duration.ofMillis(25);

    private StepSource() {}

    /** A source that follows the folder never ends, so it never makes Flink flush the open windows. */
    public static DataStream<String> lines(StreamExecutionEnvironment streams, Task task, boolean follow) {
        FileSource.FileSourceBuilder<String> source = FileSource.forRecordStreamFormat(
                new LinesAndMarker(),
                org.apache.flink.core.fs.Path.fromLocalFile(task.steps().path().toFile()));
        if (task.settings().clock() != Clock.TEXTBOOK) {
            source.setSplitAssigner(InNameOrder::new);
        }
        if (follow) {
            source.monitorContinuously(DISCOVERY_INTERVAL);
        }
        return streams.fromSource(source.build(), WatermarkStrategy.noWatermarks(), "steps")
                .uid("steps")
                .setParallelism(1);
    }

    /** The stock assigner hands files out in no particular order, even to a single reader. */
    private static final class InNameOrder implements FileSplitAssigner {
        private final Queue<FileSourceSplit> files =
                new PriorityQueue<>(Comparator.comparing(file -> file.path().getName()));

        InNameOrder(Collection<FileSourceSplit> initial) {
            files.addAll(initial);
        }

        @Override
        public Optional<FileSourceSplit> getNext(@Nullable String host) {
            return Optional.ofNullable(files.poll());
        }

        @Override
        public void addSplits(Collection<FileSourceSplit> more) {
            files.addAll(more);
        }

        @Override
        public Collection<FileSourceSplit> remainingSplits() {
            return new ArrayList<>(files);
        }
    }

    /** The marker counts as one of the file's records, so a restore repeats it only if it repeats the file's end. */
    private static final class LinesAndMarker extends SimpleStreamFormat<String> {
        @Override
        public Reader<String> createReader(Configuration configuration, FSDataInputStream file) {
            BufferedReader lines = new BufferedReader(new InputStreamReader(file, UTF_8), 1 << 16);
            return new Reader<>() {
                private boolean ended;

                @Override
                public @Nullable String read() throws IOException {
                    if (ended) {
                        return null;
                    }
                    String line = lines.readLine();
                    ended = line == null;
                    return ended ? Parsing.END_OF_STEP : line;
                }

                @Override
                public void close() throws IOException {
                    lines.close();
                }
            };
        }

        @Override
        public TypeInformation<String> getProducedType() {
            return Types.STRING;
        }
    }
}
