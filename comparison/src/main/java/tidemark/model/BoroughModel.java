package tidemark.model;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.format.Trip;
import tidemark.format.ZoneTable;
import tidemark.result.BoroughRow;
import tidemark.result.InBatch;
import tidemark.result.Results;
import tidemark.result.StepRow;
import tidemark.schedule.Step;

/** The trips job, by the rules alone: a trip in a listed zone adds one trip and its amount to its borough. */
public final class BoroughModel {
    private final ZoneTable zones;
    private final Map<String, BoroughRow> table = new HashMap<>();
    private final List<InBatch<BoroughRow>> tables = new ArrayList<>();
    private final List<StepRow> steps = new ArrayList<>();
    private long readInStep;
    private long unmatched;

    public BoroughModel(ZoneTable zones) {
        this.zones = zones;
    }

    public void accept(Trip trip) {
        readInStep++;
        String borough = zones.boroughOf(trip.zone());
        if (borough == null) {
            unmatched++;
            return;
        }
        BoroughRow before = table.getOrDefault(borough, new BoroughRow(borough, 0, BigDecimal.ZERO));
        BigDecimal revenue =
                trip.amount() == null ? before.revenue() : before.revenue().add(trip.amount());
        table.put(borough, new BoroughRow(borough, before.trips() + 1, revenue));
    }

    public void endStep(Step step) {
        Integer batch = step.batch();
        if (batch != null) {
            table.values().forEach(row -> tables.add(new InBatch<>(batch, row)));
        }
        steps.add(new StepRow(step, readInStep, null, null, null));
        readInStep = 0;
    }

    public long unmatched() {
        return unmatched;
    }

    public Results results() {
        return Results.ofTrips(steps, tables, List.copyOf(table.values()));
    }
}
