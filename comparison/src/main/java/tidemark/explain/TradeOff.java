package tidemark.explain;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Clock;
import tidemark.job.Durations;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.model.Life;
import tidemark.model.Timing;
import tidemark.model.WindowModel;
import tidemark.recording.Line;
import tidemark.schedule.Step;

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

    private final Settings settings;
    private final Map<Duration, WindowModel> models = new TreeMap<>();

    /**
     * On the batch clock, the lines of one step, endpoint and slide share their fate. Each such group goes through
     * the models once, as its latest line with a weight, which keeps the cost far below that of a line for each.
     */
    private final Map<Slide, Group> groups = new HashMap<>();

    private record Slide(String endpoint, long number) {}

    private static final class Group {
        Line latest;
        long requests;
        long errors;

        Group(Line first) {
            latest = first;
        }
    }

    private final long slide;

    public TradeOff(Settings settings) {
        this.settings = settings;
        Settings append = new Settings(
                Job.LOGS,
                settings.window(),
                settings.watermarkDelay(),
                Mode.APPEND,
                Clock.SHARED,
                settings.alertRule());
        Stream.concat(DELAYS.stream(), Stream.of(settings.watermarkDelay()))
                .forEach(delay -> models.put(delay, new WindowModel(append.withWatermarkDelay(delay), Timing.BATCH)));
        slide = settings.window().slide().toMillis();
    }

    @Override
    public void see(Arrival arrival) {
        Line line = arrival.line();
        Slide key = new Slide(line.request().endpoint(), line.time() / slide);
        Group group = groups.computeIfAbsent(key, unseen -> new Group(line));
        group.latest = line.time() > group.latest.time() ? line : group.latest;
        group.requests++;
        group.errors += WindowModel.isError(line.request()) ? 1 : 0;
    }

    @Override
    public void endStep(Step step) {
        List<Group> inOrder = groups.values().stream()
                .sorted(Comparator.comparingLong(group -> group.latest.time()))
                .toList();
        for (WindowModel model : models.values()) {
            inOrder.forEach(group -> model.acceptGroup(group.latest, group.requests, group.errors));
            model.endStep(step);
        }
        groups.clear();
    }

    public List<Row> rows() {
        return models.entrySet().stream()
                .map(each -> {
                    WindowModel model = each.getValue();
                    List<Life> alerts = model.lives().stream()
                            .filter(life -> life.closing() != null
                                    && settings.alertRule()
                                            .fires(
                                                    life.row().errors(),
                                                    life.row().requests()))
                            .toList();
                    return new Row(
                            each.getKey(),
                            model.late(),
                            model.mostOpen(),
                            alerts.size(),
                            alerts.isEmpty() ? null : alerts.get(0));
                })
                .toList();
    }
}
