package tidemark.course.logs.explain;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.Line;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowModel;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.recording.PartitionWatermarks;
import tidemark.recording.Recording;
import tidemark.runfolder.Partitions;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/** One pass of the model over a recorded logs run, on each clock that the run's sides keep. */
public final class Analysis {
    /** More would not fit a trace or a chart. */
    private static final int MOST_PARTITIONS_TRAILED = 8;

    private final List<List<PartitionWatermarks.Standing<Line>>> trail = new ArrayList<>();
    private final Map<Timing, WindowModel> models = new EnumMap<>(Timing.class);
    private final Disputes disputes = new Disputes();
    private final FutureLine future = new FutureLine();
    private final List<Observer> observers;
    private final WindowModel batch;
    private final @Nullable WindowModel event;
    private final boolean trailed;
    private long position;
    private long latest;

    /** Someone else who wants to see each line, since reading them is most of the cost. */
    public interface Observer {
        void see(Arrival arrival);

        default void endStep(Step step) {}
    }

    private Analysis(LogsSettings settings, List<Partitions.Partition> partitions, List<Observer> observers) {
        this.observers = observers;
        batch = new WindowModel(settings, Timing.BATCH, partitions);
        event = settings.clock() == Clock.NATIVE ? new WindowModel(settings, Timing.EVENT, partitions) : null;
        trailed = partitions.size() > 1;
        models.put(Timing.BATCH, batch);
        if (event != null) {
            models.put(Timing.EVENT, event);
        }
    }

    public static Analysis of(Recording recording, LogsSettings settings, Observer... observers) throws IOException {
        Analysis analysis = new Analysis(settings, recording.partitions().of(LogsSettings.NAME), List.of(observers));
        analysis.extend(recording);
        return analysis;
    }

    /** Goes on with the steps that the recording has gained. */
    public void extend(Recording recording) throws IOException {
        recording.replayFrom(trail.size(), (origin, step, record) -> see(Line.of(origin, step, record)), this::endStep);
    }

    private void see(Line line) {
        Arrival arrival =
                new Arrival(position++, latest, line, batch.accept(line), event == null ? null : event.accept(line));
        latest = Math.max(latest, line.time());
        disputes.see(arrival);
        future.see(arrival);
        for (Observer observer : observers) {
            observer.see(arrival);
        }
    }

    private void endStep(Step step) {
        models.values().forEach(model -> model.endStep(step));
        trail.add(
                event == null || !trailed
                        ? List.of()
                        : event.watermarks().standings().stream()
                                .limit(MOST_PARTITIONS_TRAILED)
                                .toList());
        observers.forEach(observer -> observer.endStep(step));
    }

    public Set<Timing> timings() {
        return models.keySet();
    }

    public WindowModel model(Timing timing) {
        return requireNonNull(models.get(timing));
    }

    public Map<Timing, Prediction> predictions() {
        Map<Timing, Prediction> predictions = new EnumMap<>(Timing.class);
        models.forEach((timing, model) -> predictions.put(timing, model.prediction()));
        return predictions;
    }

    /** For each step, where the first few partitions stood at its end. None, unless Flink's own clock followed several. */
    public List<List<PartitionWatermarks.Standing<Line>>> trail() {
        return trail;
    }

    Disputes disputes() {
        return disputes;
    }

    public List<FutureLine.Finding> futureLines() {
        return future.findings();
    }
}
