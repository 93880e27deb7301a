package tidemark.flink.harness.clock;

import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.records.RecordLine;
import tidemark.side.Task;
import tidemark.userjob.FolderJob;

/** Gives a job's records their event time and watermark, as the run's {@code --clock} says. */
public final class StepClock {
    public interface Time<T> extends ToLongFunction<T>, Serializable {}

    private record Placed(int number, ZoneId zone) {}

    private final Task task;
    private final Job job;
    private final Progress progress;
    private final int readers;

    /** The job's sources and clocks, by the id of their transformation. */
    private final Map<Integer, String> sources = new HashMap<>();

    private final Map<Integer, Placed> clocks = new HashMap<>();
    private final Map<Integer, ZoneId> zones = new HashMap<>();

    public StepClock(Task task, Progress progress, int readers) {
        this.task = task;
        this.progress = progress;
        this.readers = readers;
        job = task.job();
    }

    /** For a job with one stream. In complete mode no watermark is emitted, so that nothing is late. */
    public <T> DataStream<T> withWatermark(DataStream<T> records, Time<T> time, Duration delay) {

        records.getTransformation().getTransitivePredecessors().forEach(stage -> stage.setParallelism(readers));
        WatermarkStrategy<T> stock = WatermarkStrategy.<T>forBoundedOutOfOrderness(delay)
                .withTimestampAssigner((record, none) -> time.applyAsLong(record));
        return job.clock() == Clock.TEXTBOOK
                ? records.assignTimestampsAndWatermarks(stock)
                : clock(
                        records,
                        job.streams().get(0),
                        true,
                        RecordReader.asTheyAre(),
                        records.getType(),
                        EventTime.of(stock, "time"),
                        job.mode() != Mode.COMPLETE);
    }

    /**
     * One input of a folder's job, from the lines of all. It has its watermark in every mode: the mode is Spark's, and what is
     * late is for the user's own code to say.
     *
     * @param eventTime null if the job gives it no watermark
     */
    public <T> SingleOutputStreamOperator<T> source(
            DataStream<String> lines,
            String input,
            RecordReader<String, T> reader,
            TypeInformation<T> type,
            @Nullable EventTime<T> eventTime) {
        RecordReader<String, T> own = new OfInput<>(input + RecordLine.SEPARATOR, reader);
        SingleOutputStreamOperator<T> records = eventTime == null
                ? lines.transform("source", type, new SourceOperator<>(own)).setParallelism(readers)
                : clock(lines, input, true, own, type, eventTime, true);
        sources.put(records.getId(), input);
        return records;
    }

    /** Where a program calls {@code assignTimestampsAndWatermarks}. */
    public <T> SingleOutputStreamOperator<T> assign(DataStream<T> records, EventTime<T> eventTime) {
        String inputs = records.getTransformation().getTransitivePredecessors().stream()
                .flatMap(stage -> Stream.ofNullable(sources.get(stage.getId())))
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        return clock(records, inputs, false, RecordReader.asTheyAre(), records.getType(), eventTime, true);
    }

    private <I, T> SingleOutputStreamOperator<T> clock(
            DataStream<I> records,
            String input,
            boolean atSource,
            RecordReader<I, T> reader,
            TypeInformation<T> type,
            EventTime<T> eventTime,
            boolean closesWindows) {
        ClockSettings settings =
                new ClockSettings(input, atSource, clocks.size(), zones, closesWindows, progress, task.notes());
        SingleOutputStreamOperator<T> timed = records.transform(
                "clock",
                type,
                job.clock() == Clock.NATIVE
                        ? new EventClock<>(task, settings, reader, eventTime)
                        : new BatchClock<>(settings, reader, eventTime));
        timed.setParallelism(readers);
        clocks.put(timed.getId(), new Placed(settings.number(), eventTime.zone()));
        return timed;
    }

    /** A stock watermark moves on a timer, so no two runs need be alike, and no step has a watermark to compare. */
    public void settle(DataStream<?> output) {
        List<Transformation<?>> ours = output.getTransformation().getTransitivePredecessors().stream()
                .filter(stage -> sources.containsKey(stage.getId()) || clocks.containsKey(stage.getId()))
                .toList();
        // Records stay in their reader's task: in others they would lose their order, and their place between two
        // watermarks.
        ours.forEach(last -> last.getTransitivePredecessors().forEach(stage -> stage.setParallelism(readers)));
        follow(output.getTransformation(), new HashSet<>());
        if (job.input().timed() && job.clock() != Clock.TEXTBOOK && ours.isEmpty()) {
            throw new Refusal(
                    job instanceof FolderJob folder
                            ? folder.readsNoStream()
                            : "its job takes no watermark from clock().withWatermark(…), so the " + job.clock()
                                    + " clock cannot move it. To see what a stock WatermarkStrategy does, add --clock textbook");
        }
    }

    /** The output's watermark is that of the last clock on each way to it. */
    private void follow(Transformation<?> stage, Set<Integer> seen) {
        Placed clock = clocks.get(stage.getId());
        if (clock != null) {
            zones.put(clock.number(), clock.zone());
        } else if (seen.add(stage.getId())) {
            stage.getInputs().forEach(input -> follow(input, seen));
        }
    }

    private record OfInput<T>(String start, RecordReader<String, T> reader) implements RecordReader<String, T> {
        @Override
        public void open(DeserializationSchema.InitializationContext context) throws Exception {
            reader.open(context);
        }

        @Override
        public void read(String line, ObjLongConsumer<T> records) throws Exception {
            if (line.startsWith(start)) {
                reader.read(line, records);
            }
        }
    }
}
