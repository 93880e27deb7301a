package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.definition.FolderInput;
import tidemark.job.StreamInput;
import tidemark.notation.Durations;
import tidemark.notation.Times;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;

/**
 * Seeded schedules for any job, made of its own records. Times lie on a coarse grid, so that they meet window ends,
 * watermarks and each other exactly, or miss them by a millisecond. Values come from a few, so that keys collide and
 * joins match. There are stragglers, duplicates and pauses in all, and nulls in some.
 */
record RandomSchedules(Map<StreamInput, List<Row>> samples, Events events) {
    private static final int SAMPLE = 500;
    private static final Duration USUAL_DELAY = Duration.ofMinutes(2);
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final List<Long> GRIDS = Stream.of("1s", "5s", "10s", "30s", "1m", "5m", "15m", "1h", "6h", "1d")
            .map(each -> Durations.parse(each).toMillis())
            .toList();
    private static final List<Integer> NUDGES = List.of(-1, 0, 0, 0, 1);

    static RandomSchedules from(ComparedJob job) throws IOException {
        Map<StreamInput, List<Row>> samples = new LinkedHashMap<>();

        for (FolderInput input : job.folder().streams()) {
            List<Row> own =
                    job.exercise().scenarios().map(Exercise.Scenarios::sample).orElse(null);
            samples.put(
                    requireNonNull(input.stream()),
                    own != null
                            ? own
                            : Sample.of(input, SAMPLE).stream()
                                    .map(record -> RecordLine.row(input.schema(), record))
                                    .toList());
        }
        return new RandomSchedules(samples, new Events(job));
    }

    /** The delay is the one that the run's options set, if they set one. */
    List<Scenario.Stage> make(Random random, int run, @Nullable Duration ofRun) {
        long delay = samples.keySet().stream()
                .mapToLong(input ->
                        (ofRun != null ? ofRun : Objects.requireNonNullElse(input.delay(), USUAL_DELAY)).toMillis())
                .max()
                .orElseThrow();
        List<Long> near = GRIDS.stream()
                .filter(grid -> grid * 8 >= delay && grid <= Math.max(delay, 60_000))
                .toList();
        long grid = pick(random, run % 3 == 2 || near.isEmpty() ? GRIDS : near);
        int reach = (int) Math.min(1_000_000, delay / grid + 2);
        long now = (anyTime() / DAY + 1) * DAY + 8 * 3_600_000L / grid * grid;
        Map<Column, List<@Nullable Object>> few = fewValues(random);
        Map<StreamInput, List<Scenario.Event>> sent = new HashMap<>();
        List<Scenario.Stage> steps = new ArrayList<>();
        for (int batch = 3 + random.nextInt(3); batch > 0; batch--) {
            List<Scenario.Event> arrivals = new ArrayList<>();
            for (StreamInput input : samples.keySet()) {
                List<Scenario.Event> earlier = sent.computeIfAbsent(input, first -> new ArrayList<>());
                for (int left = random.nextInt(6) + (steps.isEmpty() ? 1 : 0); left > 0; left--) {
                    long behind = random.nextInt(3) == 0 ? random.nextInt(3 * reach) : random.nextInt(3);
                    long time = Math.max(Times.FIRST, Math.min(Times.LAST, now - behind * grid + pick(random, NUDGES)));
                    Scenario.Event event = !earlier.isEmpty() && random.nextInt(8) == 0
                            ? pick(random, earlier)
                            : event(input, time, few, run % 4 == 3, random);
                    earlier.add(event);
                    arrivals.add(event);
                }
            }
            steps.add(new Scenario.Stage(false, arrivals));
            if (random.nextInt(3) == 0) {
                steps.add(Scenario.Stage.IDLE);
            }
            now += grid * random.nextInt(2 * reach);
        }
        return steps;
    }

    private long anyTime() {
        Map.Entry<StreamInput, List<Row>> first = samples.entrySet().iterator().next();
        return RecordLine.time(first.getKey().line(first.getValue().get(0)));
    }

    /** One column in three keeps all its values, as an id should. One that may be joined with an earlier one takes its. */
    private Map<Column, List<@Nullable Object>> fewValues(Random random) {
        Map<Column, List<@Nullable Object>> few = new LinkedHashMap<>();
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
        return few;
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

    private Scenario.Event event(
            StreamInput input, long time, Map<Column, List<@Nullable Object>> few, boolean nulls, Random random) {
        Row record = Row.of(input.schema().columns().size(), at -> {
            Schema.Column column = input.schema().columns().get(at);
            if (column.name().equals(input.time())) {
                return Instant.ofEpochMilli(time);
            }
            List<@Nullable Object> values = requireNonNull(few.get(new Column(input, at)));
            return nulls && random.nextInt(6) == 0 ? null : values.get(random.nextInt(values.size()));
        });
        return new Scenario.Event(events.line(input, record));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
