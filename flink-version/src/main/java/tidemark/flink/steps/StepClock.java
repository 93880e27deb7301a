package tidemark.flink.steps;

import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import tidemark.folder.FolderJob;
import tidemark.folder.RecordLine;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.side.Task;
import tidemark.text.Refusal;

/** Gives a job's records their event time and watermark, as the run's {@code --clock} says. */
public final class StepClock {
    public interface EventTime<T> extends ToLongFunction<T>, Serializable {}

    private final Task task;
    private final Job job;
    private final Progress progress;
    private final int readers;
    private final Map<Integer, Integer> inputOfClock = new HashMap<>();
    private final Set<Integer> inputsRead = new HashSet<>();

    public StepClock(Task task, Progress progress, int readers) {
        this.task = task;
        this.progress = progress;
        this.readers = readers;
        job = task.job();
    }

    /** For a job with one stream. In complete mode no watermark is emitted, so that nothing is late. */
    public <T> DataStream<T> withWatermark(DataStream<T> records, EventTime<T> time, Duration delay) {
        // Records stay in their reader's task: in others they would lose their order, and their place between two
        // watermarks.
        records.getTransformation().getTransitivePredecessors().forEach(stage -> stage.setParallelism(readers));
        WatermarkStrategy<T> stock = WatermarkStrategy.forBoundedOutOfOrderness(delay);
        Dial<T> dial = new Dial<>(record -> 0, time, 0, inputsRead, job.mode() != Mode.COMPLETE, progress);
        return switch (job.clock()) {
            case SHARED ->
                attach(records, records.getType(), 0, new BatchClock<>(dial, List.of(delay), ZoneOffset.UTC));
            case NATIVE -> attach(records, records.getType(), 0, new EventClock<>(task, dial, record -> record, stock));
            case TEXTBOOK ->
                records.assignTimestampsAndWatermarks(
                        stock.withTimestampAssigner((record, none) -> time.applyAsLong(record)));
        };
    }

    /**
     * One input of a folder's job, from the lines of all. It has its watermark in every mode: the mode is Spark's, and what is
     * late is for the user's own code to say.
     *
     * @param zone in which the job reads its times as having none; UTC if it keeps them as instants
     * @param strategy makes the watermark on the native clock
     */
    public <T> DataStream<T> ofInput(
            DataStream<String> lines,
            List<FolderJob.Timed> inputs,
            int own,
            ZoneId zone,
            MapFunction<String, T> parser,
            TypeInformation<T> type,
            WatermarkStrategy<T> strategy) {
        List<String> names = job.streams();
        Dial<String> dial = new Dial<>(
                line -> names.indexOf(RecordLine.input(line)), RecordLine::time, own, inputsRead, true, progress);
        if (job.clock() == Clock.NATIVE) {
            return attach(lines, type, own, new EventClock<>(task, dial, parser, strategy));
        }
        List<Duration> delays = inputs.stream().map(FolderJob.Timed::delay).toList();
        return attach(lines, lines.getType(), own, new BatchClock<>(dial, delays, zone))
                .map(parser, type)
                .forceNonParallel();
    }

    private <I, T> DataStream<T> attach(
            DataStream<I> records, TypeInformation<T> type, int input, OneInputStreamOperator<I, T> clock) {
        DataStream<T> timed = records.transform("clock", type, clock).setParallelism(readers);
        inputOfClock.put(timed.getId(), input);
        return timed;
    }

    /** A stock watermark moves on a timer, so no two runs need be alike, and no step has a watermark to compare. */
    public void settle(DataStream<?> output) {
        output.getTransformation().getTransitivePredecessors().stream()
                .map(Transformation::getId)
                .filter(inputOfClock::containsKey)
                .forEach(clock -> inputsRead.add(inputOfClock.get(clock)));
        if (job.input().timed() && job.clock() != Clock.TEXTBOOK && inputsRead.isEmpty()) {
            throw new Refusal(
                    job instanceof FolderJob folder
                            ? folder.readsNoStream()
                            : "its job takes no watermark from clock().withWatermark(…), so the " + job.clock()
                                    + " clock cannot move it. To see what a stock WatermarkStrategy does, add --clock textbook");
        }
    }
}
