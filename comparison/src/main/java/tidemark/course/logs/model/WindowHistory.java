package tidemark.course.logs.model;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.HistoryBuilder;
import tidemark.history.StepRow;
import tidemark.job.Mode;
import tidemark.rows.Row;
import tidemark.rows.Schema;

/** A model's windows as the history that a side must have. */
final class WindowHistory {
    private static final Schema COLUMNS = LogViews.KEY.plus(
            Schema.of("requests bigint, errors bigint, error_rate double, p95_ms int, alert boolean"));

    private final LogsSettings settings;
    private final HistoryBuilder builder;

    /** Many windows have the same bounds. */
    private final Map<Long, Instant> times = new HashMap<>();

    WindowHistory(LogsSettings settings) {
        this.settings = settings;
        builder = new HistoryBuilder(
                COLUMNS,
                LogViews.KEY.names(),
                settings.mode() == Mode.APPEND ? HistoryBuilder.Emits.CHANGES : HistoryBuilder.Emits.UPSERTS);
    }

    void add(int step, List<WindowRow> windows) {
        builder.add(
                step,
                windows.stream().map(each -> new Change(step, true, row(each))).toList());
        times.clear();
    }

    private Row row(WindowRow window) {
        WindowKey key = window.key();
        long requests = window.requests();
        long errors = window.errors();
        return Row.of(
                time(key.start()),
                time(key.end()),
                key.endpoint(),
                requests,
                errors,
                (double) errors / requests,
                window.p95(),
                settings.alertRule().fires(errors, requests));
    }

    private Instant time(long millis) {
        return times.computeIfAbsent(millis, Instant::ofEpochMilli);
    }

    History of(List<StepRow> steps) {
        return builder.history(List.copyOf(steps));
    }
}
