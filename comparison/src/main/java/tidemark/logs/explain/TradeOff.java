package tidemark.logs.explain;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.logs.LogsJob;
import tidemark.logs.model.Life;
import tidemark.logs.model.WindowModel;
import tidemark.text.Durations;
import tidemark.verdict.Timing;

/** What other watermark delays would cost and give, by the model on the batch clock. No engine runs for it. */
public final class TradeOff implements Analysis.Observer {
    private static final List<Duration> DELAYS = Stream.of("0s", "30s", "1m", "2m", "5m", "10m")
            .map(Durations::parse)
            .toList();

    /** What one delay leads to. With no first alert, none closes before the stream ends. */
    public record Row(
            Duration delay,
            long lost,
            int mostOpen,
            int alerts,
            @Nullable Life firstAlert) {}

    private final LogsJob settings;
    private final Map<Duration, WindowModel> models = new TreeMap<>();
    private LineGroups inStep;

    public TradeOff(LogsJob settings) {
        this.settings = settings;
        inStep = new LineGroups(settings.window());
        Stream.concat(DELAYS.stream(), Stream.of(settings.watermarkDelay())).forEach(delay -> {
            LogsJob append = new LogsJob(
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
        for (WindowModel model : models.values()) {
            inStep.feed(model);
            model.endStep(step);
        }
        inStep = new LineGroups(settings.window());
    }

    public List<Row> rows() {
        return models.entrySet().stream()
                .map(each -> row(each.getKey(), each.getValue()))
                .toList();
    }

    private Row row(Duration delay, WindowModel model) {
        List<Life> alerts = model.lives().stream()
                .filter(life -> life.closing() != null
                        && settings.alertRule()
                                .fires(life.row().errors(), life.row().requests()))
                .toList();
        return new Row(delay, model.late(), model.mostOpen(), alerts.size(), alerts.isEmpty() ? null : alerts.get(0));
    }
}
