package tidemark.course.logs.explain;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowModel;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.notation.Durations;
import tidemark.verdict.Timing;

/** What other watermark delays would cost and give, by the model on the batch clock. No engine runs for it. */
public final class TradeOff implements Analysis.Observer {
    private static final List<Duration> DELAYS = Stream.of("0s", "30s", "1m", "2m", "5m", "10m")
            .map(Durations::parse)
            .toList();

    /** What one delay leads to. With no first alert, none closes before the stream ends.
     *
     * @param lost the lines that count in no window
     * @param partlyLost those that count in only some of their sliding windows
     */
    public record Row(
            Duration delay,
            long lost,
            long partlyLost,
            int mostOpen,
            int alerts,
            @Nullable WindowLifecycle firstAlert) {}

    private final LogsSettings settings;
    private final Map<Duration, WindowModel> models = new TreeMap<>();
    private final Map<Duration, Integer> alerts = new HashMap<>();
    private final Map<Duration, WindowLifecycle> firstAlerts = new HashMap<>();
    private LineGroups inStep;

    public TradeOff(LogsSettings settings) {
        this.settings = settings;
        inStep = new LineGroups(settings.window());
        Stream.concat(DELAYS.stream(), Stream.of(settings.watermarkDelay())).forEach(delay -> {
            LogsSettings append = new LogsSettings(
                    settings.window(), delay, Mode.APPEND, Clock.SHARED, Idleness.NEVER, settings.alertRule());
            models.put(delay, new WindowModel(append, Timing.BATCH, List.of()));
        });
    }

    @Override
    public void see(Arrival arrival) {
        inStep.add(arrival.line());
    }

    @Override
    public void endStep(Step step) {
        models.forEach((delay, model) -> {
            inStep.feed(model);
            model.endStep(step);
            for (WindowLifecycle lifecycle : model.takeClosed()) {
                if (settings.alertRule()
                        .fires(lifecycle.row().errors(), lifecycle.row().requests())) {
                    alerts.merge(delay, 1, Integer::sum);
                    firstAlerts.putIfAbsent(delay, lifecycle);
                }
            }
        });
        inStep = new LineGroups(settings.window());
    }

    public List<Row> rows() {
        return models.entrySet().stream()
                .map(each -> row(each.getKey(), each.getValue()))
                .toList();
    }

    private Row row(Duration delay, WindowModel model) {
        return new Row(
                delay,
                model.lost(),
                model.partlyLost(),
                model.mostOpen(),
                alerts.getOrDefault(delay, 0),
                firstAlerts.get(delay));
    }
}
