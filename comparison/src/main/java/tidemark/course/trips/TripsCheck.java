package tidemark.course.trips;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.Step;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Raw;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;
import tidemark.storedrun.Outcome;
import tidemark.trips.TripStream;
import tidemark.verdict.Status;

/** A participant's own TP 9 against the model. Whatever its columns are called, their types tell which is which. */
public final class TripsCheck {
    /** By which a program may ask for the zone table. */
    public static final List<String> ZONE_NAMES =
            List.of(TripStream.ZONES, "taxi_zone_lookup", "taxi_zones", "zone_lookup");

    private TripsCheck() {}

    /** The zone table that goes with these trips, as a file that a program can read. */
    public static Path zonesFor(Path trips, @Nullable Path given, Path scratch) throws IOException {
        Map<String, Rows> simulated = TripStream.SIMULATION.tables();
        new TripsExercise(given, Reading.USUAL).admit(InputFiles.require(trips), simulated);
        if (given != null) {
            return given;
        }
        Path file = scratch.resolve("taxi_zone_lookup.csv");
        new Rows(
                        Schema.of("LocationID int, Borough string"),
                        requireNonNull(simulated.get(TripStream.ZONES)).list())
                .write(file);
        return file;
    }

    /** The order of the trips cannot change the last table. */
    public static Status judge(List<Outcome> outputs, Path trips, Path zones, Reading reading, Console console)
            throws IOException {
        Map<String, String> right = totals(model(trips, zones, reading));
        Map<String, String> own = outputs.stream()
                .map(output -> output.history(output.sides().get(0)).result())
                .filter(table -> columns(table.schema()).size()
                        == BoroughModel.COLUMNS.columns().size())
                .map(TripsCheck::totals)
                .max(Comparator.comparing(right::equals))
                .orElseThrow(
                        () -> new Refusal(
                                "No output of the program has a text, a whole number and an amount, for a borough's trips and revenue."));
        Messages messages = console.messages();
        if (own.equals(right)) {
            console.result(messages.get("check.right", messages.count(own.size(), "row")));
            return Status.AGREE;
        }
        TextTable table = new TextTable(messages, "lll").header("borough", "yours", "right");
        String none = messages.get("fact.missing");
        Stream.concat(own.keySet().stream(), right.keySet().stream())
                .distinct()
                .sorted()
                .filter(borough -> !Objects.equals(own.get(borough), right.get(borough)))
                .forEach(borough -> table.row(
                        TextTable.clip(borough),
                        TextTable.clip(own.getOrDefault(borough, none)),
                        right.getOrDefault(borough, none)));
        console.result(Lists.join(List.of(messages.get("trips.wrong")), table.lines()));
        return Status.DIFFER;
    }

    private static Rows model(Path trips, Path zones, Reading reading) throws IOException {
        BoroughModel model = new BoroughModel(ZoneFile.read(zones, reading));
        for (Path file : InputFiles.require(trips)) {
            try (Cursor<Entry> entries =
                    new TripFormat(reading, false).open(Raw.of(file)).entries()) {
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    if (entry instanceof Entry.Accepted trip) {
                        model.accept(Trip.fromJson(trip.record()));
                    }
                }
            }
        }
        model.endStep(new Step(0, 0));
        return model.prediction().history().result();
    }

    private static List<String> columns(Schema schema) {
        return Stream.of(
                        EnumSet.of(Type.Kind.STRING),
                        EnumSet.of(Type.Kind.INT, Type.Kind.BIGINT),
                        EnumSet.of(Type.Kind.DOUBLE, Type.Kind.DECIMAL))
                .flatMap(kinds -> schema.columns().stream()
                        .filter(column -> kinds.contains(column.type().kind()))
                        .limit(1))
                .map(Schema.Column::lowerCase)
                .toList();
    }

    /** Revenue counts to the cent, since the course sums it in floating point. */
    private static Map<String, String> totals(Rows table) {
        int[] places = table.schema().places(columns(table.schema()));
        return table.list().stream()
                .map(row -> row.select(places))
                .collect(Collectors.toMap(
                        row -> Values.text(row.get(0)),
                        row -> Values.text(row.get(1)) + ", "
                                + (row.get(2) instanceof Number amount && Double.isFinite(amount.doubleValue())
                                        ? new BigDecimal(amount.toString()).setScale(2, RoundingMode.HALF_UP)
                                        : row.get(2)),
                        (one, other) -> one + " + " + other));
    }
}
