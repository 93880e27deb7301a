package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import tidemark.job.StreamInput;
import tidemark.rows.Row;
import tidemark.rows.Type;

/** One schedule's records. Their values come from a few of a sample's, so that keys collide and joins match. */
final class RandomRecords {
    private final Map<StreamInput, List<Row>> samples;
    private final boolean nulls;
    private final Random random;
    private final Map<Column, List<@Nullable Object>> few = new LinkedHashMap<>();
    private final Map<StreamInput, List<Row>> sent = new HashMap<>();

    RandomRecords(Map<StreamInput, List<Row>> samples, boolean nulls, Random random) {
        this.samples = samples;
        this.nulls = nulls;
        this.random = random;
        chooseValues();
    }

    /** One in eight is a duplicate of an earlier one, and keeps that one's time. */
    Row next(StreamInput input, long time) {
        List<Row> earlier = sent.computeIfAbsent(input, first -> new ArrayList<>());
        Row record = !earlier.isEmpty() && random.nextInt(8) == 0 ? pick(random, earlier) : fresh(input, time);
        earlier.add(record);
        return record;
    }

    private Row fresh(StreamInput input, long time) {
        return Row.of(input.schema().columns().size(), at -> {
            if (input.schema().names().get(at).equals(input.time())) {
                return Instant.ofEpochMilli(time);
            }
            List<@Nullable Object> values = requireNonNull(few.get(new Column(input, at)));
            return nulls && random.nextInt(6) == 0 ? null : values.get(random.nextInt(values.size()));
        });
    }

    /** One column in three keeps all its values, as an id should. One that may be joined with an earlier one takes its. */
    private void chooseValues() {
        samples.forEach((input, rows) -> {
            List<Row> chosen = List.of(pick(random, rows), pick(random, rows), pick(random, rows));
            for (int at = 0; at < input.schema().columns().size(); at++) {
                Column column = new Column(input, at);
                List<Column> partners = few.keySet().stream()
                        .filter(earlier -> !earlier.input().equals(input)
                                && column.holds(requireNonNull(few.get(earlier)), earlier))
                        .filter(earlier -> earlier.name().equals(column.name())
                                || (mayJoin(earlier, column) && random.nextBoolean()))
                        .sorted(Comparator.comparing(earlier -> !earlier.name().equals(column.name())))
                        .toList();
                few.put(
                        column,
                        partners.isEmpty()
                                ? column.in(random.nextInt(3) == 0 ? rows : chosen)
                                : requireNonNull(few.get(partners.get(0))));
            }
        });
    }

    /** As {@code id} and {@code order_id} may, or any two that have a value in common. */
    private boolean mayJoin(Column one, Column other) {
        return one.name().endsWith(other.name())
                || other.name().endsWith(one.name())
                || !Collections.disjoint(
                        new HashSet<>(one.in(requireNonNull(samples.get(one.input())))),
                        other.in(requireNonNull(samples.get(other.input()))));
    }

    private record Column(StreamInput input, int place) {
        String name() {
            return input.schema().names().get(place);
        }

        Type type() {
            return input.schema().columns().get(place).type();
        }

        List<@Nullable Object> in(List<Row> rows) {
            return rows.stream().<@Nullable Object>map(row -> row.get(place)).toList();
        }

        /** Whether another column's values fit this one. */
        boolean holds(List<@Nullable Object> values, Column other) {
            boolean whole = List.of(Type.INT, Type.BIGINT).containsAll(List.of(type(), other.type()));
            return type().equals(other.type())
                    || (whole && values.stream().allMatch(value -> !(value instanceof Long n) || n == n.intValue()));
        }
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
