package tidemark.flink.harness.clock;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.jspecify.annotations.Nullable;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Traits;
import tidemark.program.PrivateFields;
import tidemark.side.Task;

/** Gives a job's records their event time and watermark, as the run's {@code --clock} says. */
public final class StepClock {

    private record Placed(int number, ZoneId zone) {}

    private final Task task;
    private final Job job;
    private final Progress progress;
    private boolean readsChangeLog;

    /** The job's sources and clocks, by the id of their transformation. */
    private final Map<Integer, String> sources = new HashMap<>();

    private final Map<Integer, Placed> clocks = new HashMap<>();
    private final Map<Integer, ZoneId> zones = new HashMap<>();

    public StepClock(Task task, Progress progress) {
        this.task = task;
        this.progress = progress;

        job = task.job();
    }

    /**
     * One input, from the lines of all. It has its watermark in every mode: the mode is Spark's, and what is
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
        RecordReader<String, T> own = new OfInput<>(job.stepFormat().prefix(input), reader);
        boolean hasClock = eventTime != null && job.clock() != Clock.TEXTBOOK;
        SingleOutputStreamOperator<T> records = hasClock
                ? clock(lines, input, true, own, type, requireNonNull(eventTime))
                : lines.transform(
                                "source",
                                type,
                                carriesPartitions() ? new PartitionSource<>(own) : new SourceOperator<>(own))
                        .setParallelism(1);
        sources.put(records.getId(), input);
        return hasClock || eventTime == null ? records : assign(records, eventTime);
    }

    /** Where a program calls {@code assignTimestampsAndWatermarks}. */
    public <T> SingleOutputStreamOperator<T> assign(DataStream<T> records, EventTime<T> eventTime) {
        return job.clock() == Clock.TEXTBOOK
                ? records.assignTimestampsAndWatermarks(eventTime.strategy())
                : clock(
                        records,
                        inputsOf(records.getTransformation()),
                        carriesPartitions(),
                        RecordReader.asTheyAre(),
                        records.getType(),
                        eventTime);
    }

    /** Where the planner has put an operator of its own for that. */
    public <T> void replace(OneInputTransformation<?, ?> assigner, EventTime<T> eventTime)
            throws IllegalAccessException {
        if (job.clock() != Clock.TEXTBOOK) {
            ClockOperator<T, T> clock = operator(inputsOf(assigner), false, RecordReader.asTheyAre(), eventTime);
            PrivateFields.write(assigner, "operatorFactory", SimpleOperatorFactory.of(clock));
            clocks.put(assigner.getId(), new Placed(clock.settings.number(), eventTime.zone()));
        }
    }

    private boolean carriesPartitions() {
        return job.clock() == Clock.NATIVE && job.has(Traits.Flag.WATERMARK_PER_PARTITION);
    }

    private String inputsOf(Transformation<?> last) {
        return last.getTransitivePredecessors().stream()
                .flatMap(stage -> Stream.ofNullable(sources.get(stage.getId())))
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    }

    private <I, T> SingleOutputStreamOperator<T> clock(
            DataStream<I> records,
            String input,
            boolean atSource,
            RecordReader<I, T> reader,
            TypeInformation<T> type,
            EventTime<T> eventTime) {
        ClockOperator<I, T> clock = operator(input, atSource, reader, eventTime);
        SingleOutputStreamOperator<T> timed =
                records.transform("clock", type, clock).setParallelism(1);
        clocks.put(timed.getId(), new Placed(clock.settings.number(), eventTime.zone()));
        return timed;
    }

    private <I, T> ClockOperator<I, T> operator(
            String input, boolean atSource, RecordReader<I, T> reader, EventTime<T> eventTime) {
        ClockSettings settings = new ClockSettings(input, atSource, clocks.size(), zones, progress, task.notes());
        return job.clock() == Clock.NATIVE
                ? new EventClock<>(task, settings, reader, eventTime)
                : new BatchClock<>(settings, reader, eventTime);
    }

    public boolean isSource(Transformation<?> stage) {
        return sources.containsKey(stage.getId());
    }

    /** Says that an input's records update or delete earlier ones. */
    public void noteChangeLog() {
        readsChangeLog = true;
    }

    public boolean readsChangeLog() {
        return readsChangeLog;
    }

    /** Once the job is built. So many tasks then read each step. */
    public void settle(DataStream<?> output, int readers) {
        List<Transformation<?>> ours = output.getTransformation().getTransitivePredecessors().stream()
                .filter(stage -> sources.containsKey(stage.getId()) || clocks.containsKey(stage.getId()))
                .toList();
        // Records stay in their reader's task: in others they would lose their order, and their place between two
        // watermarks.
        ours.forEach(last -> last.getTransitivePredecessors().forEach(stage -> stage.setParallelism(readers)));
        output.getTransformation().getTransitivePredecessors().stream()
                .filter(stage -> followsInItsTask(stage, ours))
                .forEach(stage -> stage.setParallelism(readers));
        follow(output.getTransformation(), new HashSet<>());
        if (ours.isEmpty()) {
            throw job.readsNoStream();
        }
    }

    /** Whether only operators with one input, and no exchange, lie between one of ours and this one. */
    private static boolean followsInItsTask(Transformation<?> stage, List<Transformation<?>> ours) {
        return ours.contains(stage)
                || (stage instanceof OneInputTransformation
                        && followsInItsTask(stage.getInputs().get(0), ours));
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
