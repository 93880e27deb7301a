package tidemark.flink.harness.program;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.NoWatermarksGenerator;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetIdentifierProvider;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.errors.Refusal;
import tidemark.flink.harness.clock.EventTime;
import tidemark.flink.harness.clock.NoMetrics;
import tidemark.flink.harness.connectors.Deserializers;
import tidemark.flink.harness.connectors.RawReader;
import tidemark.flink.harness.sql.Feeds;
import tidemark.history.NotTried;
import tidemark.job.StreamInput;
import tidemark.program.PrivateFields;
import tidemark.program.SourceNames;
import tidemark.side.Notes;

/** Gives a program's sources the records of a run, through their own deserialisers and with their own watermarks. */
record Sources(Feeds feeds, SourceNames names) {
    /** What a program calls its event time is in a function, and has no name. */
    private static final String TIME = "timestamp";

    /** The source is a {@code Source} or a {@code SourceFunction}, and the label is what the program calls it. */
    @SuppressWarnings("unchecked") // A union takes an array of streams.
    <T> DataStreamSource<T> read(
            StreamExecutionEnvironment streams,
            Object source,
            String label,
            TypeInformation<T> type,
            WatermarkStrategy<T> strategy) {
        if (source.getClass().getName().contains(".cdc.")) {
            throw new Refusal("its source " + source.getClass().getSimpleName()
                    + " makes its own change log, which cannot run here");
        }
        KafkaRecordDeserializationSchema<T> own = Deserializers.of(source, type);
        DataStream<T> all = null;
        for (List<String> each : names(source, label)) {
            StreamInput input = names.stream(each);
            note(source, input, own != null);
            RawReader<T> bytes = new RawReader<>(own != null ? own : Deserializers.byFields(type), each.get(0));
            boolean hasWatermark =
                    !(strategy.createWatermarkGenerator(new NoMetrics()) instanceof NoWatermarksGenerator);
            DataStream<T> records = feeds.clock()
                    .source(
                            feeds.in(streams).lines(),
                            input.name(),
                            new ProgramReader<>(
                                    bytes,
                                    input.name(),
                                    source instanceof KafkaSource,
                                    hasWatermark ? null : strategy,
                                    feeds.task()),
                            type,
                            hasWatermark ? EventTime.of(strategy, TIME) : null);
            all = all == null ? records : all.union(records).map(record -> record, type);
        }
        return new DataStreamSource<>((SingleOutputStreamOperator<T>) requireNonNull(all));
    }

    <T> SingleOutputStreamOperator<T> assign(DataStream<T> records, WatermarkStrategy<T> strategy) {
        return feeds.clock()
                .assign(records, EventTime.of(records.getExecutionEnvironment().clean(strategy), TIME));
    }

    /** For each topic or path that it reads, the names by which an input may supply that. */
    private List<List<String>> names(Object source, String label) {
        List<String> read = List.of();
        if (source instanceof KafkaSource) {
            read = topics(PrivateFields.read(source, "subscriber"));
        } else if (source instanceof FileSource) {
            read = Stream.of(PrivateFields.<Object[]>read(source, "inputPaths"))
                    .map(path -> SourceNames.ofPath(path.toString()))
                    .distinct()
                    .toList();
        }
        return read.isEmpty()
                ? List.of(List.of(label, source.getClass().getSimpleName()))
                : read.stream().map(name -> List.of(name, label)).toList();
    }

    private List<String> topics(KafkaDatasetIdentifierProvider subscriber) {
        DefaultKafkaDatasetIdentifier wanted = subscriber.getDatasetIdentifier().orElseThrow();
        Pattern pattern = wanted.getTopicPattern();
        return pattern == null
                ? requireNonNull(wanted.getTopics())
                : feeds.task().job().streams().stream()
                        .filter(pattern.asMatchPredicate())
                        .toList();
    }

    private void note(Object source, StreamInput input, boolean parsesForItself) {
        Notes notes = feeds.task().notes();
        String kind = source.getClass().getSimpleName();
        if (!parsesForItself) {
            notes.add(new NotTried(NotTried.Kind.PARSING, input.name(), kind));
        } else if (!(source instanceof KafkaSource || source instanceof FileSource)) {
            notes.add(new NotTried(NotTried.Kind.SOURCE, input.name(), kind));
        }
        if (source instanceof FileSource) {
            Stream.of(PrivateFields.<Object[]>read(source, "inputPaths"))
                    .flatMap(path -> SourceNames.filtersIn(path.toString()))
                    .forEach(notes::add);
        }
        if (source instanceof org.apache.flink.api.connector.source.Source<?, ?, ?> own
                && own.getBoundedness() == Boundedness.BOUNDED) {
            notes.add(new NotTried(NotTried.Kind.SETTING, "Boundedness.BOUNDED"));
        }
        if (source instanceof KafkaSource
                && PrivateFields.read(source, "startingOffsetsInitializer")
                        .getClass()
                        .getSimpleName()
                        .matches("(Latest|Timestamp|Specified).*")) {
            notes.add(new NotTried(NotTried.Kind.SETTING, "setStartingOffsets"));
        }
    }
}
