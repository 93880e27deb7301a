package tidemark.course.trips;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Conversion;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.RecordFile;
import tidemark.intake.formats.Table;
import tidemark.intake.formats.Unreadable;
import tidemark.io.Json;

/**
 * Taxi trips in JSON Lines, CSV or Parquet.
 *
 * @param allColumns for a replay, which a participant's own job may read; a run keeps the two that the job uses
 */
public record TripFormat(Reading reading, boolean allColumns) implements Format {
    private static final BigDecimal LARGEST_AMOUNT = new BigDecimal("1e12");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?total.*|sum|somme");

    public TripFormat {
        reading.fieldsAmong(List.of("zone", "amount"));
        if (reading.pattern() != null || reading.timeFormat() != null) {
            throw new Refusal(
                    "--pattern and --time-format apply to logs only: trips are read by their columns, and have no time.");
        }
    }

    @Override
    public Opened open(Raw raw) throws IOException {
        Map<String, String> given = Objects.requireNonNullElse(reading.fields(), Map.of());
        String zone = given.getOrDefault("zone", Trip.ZONE);
        String amount = given.getOrDefault("amount", Trip.AMOUNT);
        return new RecordFile(raw, reading, Map.of("zone", zone, "amount", amount)).open(item -> {
            Trip trip = trip(item, item.fields().get(zone), item.fields().get(amount));
            String record = allColumns ? withOtherColumns(trip, item.whole().get()) : trip.toJson();
            return new Entry.Accepted(
                    item.line(), record, 0, trip.amount() == null ? List.of("withoutAmount") : List.of());
        });
    }

    private static Trip trip(Conversion.Item item, @Nullable String zone, @Nullable String amount) throws Unreadable {
        if (zone == null && amount == null) {
            throw new Unreadable("it has neither a zone nor an amount");
        }
        if (zone != null
                && zone.isBlank()
                && item.whole()
                        .get()
                        .valueStream()
                        .limit(1)
                        .anyMatch(first -> TOTAL.matcher(first.asText().strip()).matches())) {
            throw new Unreadable("a spreadsheet's total, not a trip");
        }
        BigDecimal dollars = amount == null ? null : Numbers.parse(amount, item.pointIsDecimal());
        if (amount != null && dollars != null && dollars.abs().compareTo(LARGEST_AMOUNT) >= 0) {
            throw new Unreadable("the amount " + Unreadable.quote(amount) + " has more than twelve digits");
        }
        return new Trip(
                zone == null ? null : Numbers.parseWhole(zone),
                dollars == null ? null : dollars.setScale(2, RoundingMode.HALF_UP));
    }

    private static String withOtherColumns(Trip trip, JsonNode source) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        source.propertyStream()
                .filter(field ->
                        !Table.sameName(field.getKey(), Trip.ZONE) && !Table.sameName(field.getKey(), Trip.AMOUNT))
                .forEach(field -> object.set(field.getKey(), field.getValue()));
        return object.put(Trip.ZONE, trip.zone())
                .put(Trip.AMOUNT, trip.amount())
                .toString();
    }
}
