package tidemark.course.trips;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.HistoryBuilder;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Values;
import tidemark.verdict.Prediction;

/** The trips job, by the rules alone: a trip in a listed zone adds one trip and its amount to its borough. */
public final class BoroughModel {
    public static final Schema COLUMNS = Schema.of("borough string, trips bigint, revenue decimal");

    private record Total(long trips, BigDecimal revenue) {}

    private final Map<Integer, String> boroughs;
    private final Map<String, Total> table = new HashMap<>();
    private final HistoryBuilder builder = new HistoryBuilder(COLUMNS, List.of("borough"), HistoryBuilder.Emits.TABLES);
    private final List<StepRow> steps = new ArrayList<>();
    private long readInStep;
    private long unmatched;

    BoroughModel(Rows zones) {
        boroughs = boroughs(zones);
    }

    /** The borough of each zone. */
    static Map<Integer, String> boroughs(Rows zones) {
        return zones.list().stream()
                .collect(Collectors.toMap(
                        zone -> ((Long) requireNonNull(zone.get(0))).intValue(), zone -> Values.text(zone.get(1))));
    }

    void accept(Trip trip) {
        readInStep++;
        String borough = boroughs.get(trip.zone());
        if (borough == null) {
            unmatched++;
        } else {
            table.merge(
                    borough,
                    new Total(1, trip.revenue()),
                    (total, one) -> new Total(total.trips() + 1, total.revenue().add(one.revenue())));
        }
    }

    void endStep(Step step) {
        List<Change> rows = new ArrayList<>();
        table.forEach((borough, total) ->
                rows.add(new Change(step.number(), true, Row.of(borough, total.trips(), total.revenue()))));
        builder.add(step.number(), rows);
        steps.add(new StepRow(step, readInStep, null, null, null));
        readInStep = 0;
    }

    int stepsSeen() {
        return steps.size();
    }

    Prediction prediction() {
        return new Prediction(builder.history(steps), "unmatched", unmatched, BoroughModel::unmatched);
    }

    /** The trips that a side read and has in no borough. Unknown if its table holds more than it read. */
    static @Nullable Long unmatched(History side) {
        long remainder = side.read()
                - side.result().select(COLUMNS).list().stream()
                        .mapToLong(BoroughModel::trips)
                        .sum();
        return remainder < 0 ? null : remainder;
    }

    static long trips(Row borough) {
        return borough.get(1) instanceof Number trips ? trips.longValue() : 0;
    }
}
