package tidemark.logs.model;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Ledger;
import tidemark.history.Row;
import tidemark.history.Schema;
import tidemark.history.StepRow;
import tidemark.job.Mode;
import tidemark.logs.LogViews;
import tidemark.logs.LogsJob;

/** A model's windows as the history that a side must have. */
final class WindowHistory {
    private static final Schema COLUMNS = LogViews.KEY.plus(
            Schema.of("requests bigint, errors bigint, error_rate double, p95_ms int, alert boolean"));

    private final LogsJob settings;
    private final Ledger ledger;

    /** Many windows have the same bounds. */
    private final Map<Long, Instant> times = new HashMap<>();

    WindowHistory(LogsJob settings) {
        this.settings = settings;
        ledger = new Ledger(
                COLUMNS, settings.key(), settings.mode() == Mode.APPEND ? Ledger.Emits.CHANGES : Ledger.Emits.UPSERTS);
    }

    void add(int step, List<WindowRow> windows) {
        ledger.add(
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
        return ledger.history(List.copyOf(steps));
    }
}
