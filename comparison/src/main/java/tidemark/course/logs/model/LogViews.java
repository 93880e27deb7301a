package tidemark.course.logs.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.job.Mode;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** The logs job's result files, as views of a history. Numbers are decimals, since an edited job may give any. */
public final class LogViews {
    public static final String WINDOWS = "windows.csv";
    public static final String EMITTED = "emitted.csv";
    public static final String ALERTS = "alerts.csv";

    public static final Schema KEY = Schema.of("window_start timestamp, window_end timestamp, endpoint string");
    private static final Schema TOTALS = KEY.plus(Schema.of("requests decimal, errors decimal"));
    public static final Schema COUNTS = TOTALS.plus(Schema.of("p95_ms decimal"));
    public static final Schema WITH_STATE = COUNTS.plus(Schema.of("state string"));
    public static final Schema RATES = KEY.plus(Schema.of("error_rate decimal"));

    private LogViews() {}

    public static Map<String, Rows> files(Mode mode, Results results) {
        History history = results.history();
        Map<String, Rows> files = new LinkedHashMap<>();
        if (mode == Mode.APPEND) {
            Rows closed = Objects.requireNonNullElseGet(results.committed(), history::current);
            Rows open = history.drained().select(TOTALS);
            files.put(WINDOWS, new Rows(WITH_STATE, Lists.join(inState(closed, "closed"), inState(open, "open"))));
        } else {
            files.put(EMITTED, history.byBatch(COUNTS, mode == Mode.COMPLETE));
        }
        files.put(ALERTS, alerts(history.current(), KEY));
        return files;
    }

    private static List<Row> inState(Rows windows, String state) {
        return windows.select(COUNTS).sorted().list().stream()
                .map(row -> row.plus(Row.of(state)))
                .toList();
    }

    /** The rows that the side's own alert stage marked: these columns, then its error rate to three decimals. */
    public static Rows alerts(Rows windows, Schema columns) {
        int rate = columns.columns().size();
        Rows alerts = windows.where("alert", true).select(columns.plus(Schema.of("error_rate decimal")));
        return new Rows(
                        alerts.schema(),
                        alerts.list().stream()
                                .map(row -> Row.of(rate + 1, at -> at == rate ? rounded(row.get(at)) : row.get(at)))
                                .toList())
                .sorted();
    }

    public static @Nullable BigDecimal rounded(@Nullable Object rate) {
        return rate instanceof Number number && Double.isFinite(number.doubleValue())
                ? new BigDecimal(number.toString()).setScale(3, RoundingMode.HALF_UP)
                : null;
    }
}
