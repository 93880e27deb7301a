package tidemark.scenario;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.format.Csv;
import tidemark.intake.Numbers;
import tidemark.job.Refusal;
import tidemark.job.Settings;
import tidemark.result.Alert;
import tidemark.result.Results;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.verdict.Accounts;
import tidemark.verdict.Expectation;
import tidemark.verdict.Fact;

/**
 * A scenario's {@code expect}. Each list in it is the complete list, and a row is checked on the fields that it names.
 * A row is a list of {@code field=value}.
 */
record ExpectedRows(
        Map<String, List<List<String>>> lists, @Nullable Integer late) implements Expectation {
    static final Fact LATE = fact("late");

    private static final List<String> LISTS = List.of("closed", "open", "emitted", "alerts");
    private static final List<String> IDENTITY = List.of("batch", "start", "end", "endpoint");
    private static final List<String> FIELDS = Csv.join(IDENTITY, List.of("requests", "errors", "p95_ms"));

    static ExpectedRows read(Yaml expect, Settings settings) {
        Map<String, List<List<String>>> lists = new LinkedHashMap<>();
        Map<String, Yaml> fields = expect.fields(Csv.join(LISTS, List.of("late")));
        fields.forEach((name, rows) -> {
            if (name.equals(settings.appendsWindows() ? "emitted" : "closed")
                    || (name.equals("open") && !settings.appendsWindows())) {
                throw rows.mistake("'" + name + "' cannot be expected in " + settings.mode() + " mode, which has '"
                        + (settings.appendsWindows() ? "closed" : "emitted") + "'");
            }
            if (LISTS.contains(name)) {
                List<String> allowed = name.equals("emitted")
                        ? FIELDS
                        : FIELDS.subList(1, FIELDS.size() - (name.equals("open") ? 1 : 0));
                lists.put(
                        name,
                        rows.items().stream()
                                .map(row -> row(row.fields(allowed)))
                                .toList());
            }
        });
        return new ExpectedRows(
                lists, fields.containsKey("late") ? fields.get("late").as(ExpectedRows::count) : null);
    }

    private static List<String> row(Map<String, Yaml> fields) {
        return FIELDS.stream()
                .filter(fields::containsKey)
                .map(name -> name + "="
                        + requireNonNull(fields.get(name)).as(text -> switch (name) {
                            case "start", "end" -> EventText.time(EventText.time(text));
                            case "endpoint" -> text;
                            case "p95_ms" -> Csv.cell(Numbers.parseWhole(text));
                            default -> Integer.toString(count(text));
                        }))
                .toList();
    }

    private static int count(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new Refusal("'" + text + "' is not a whole number");
        }
        return Integer.parseInt(text);
    }

    static List<String> row(@Nullable Integer batch, WindowRow row) {
        WindowKey key = row.key();
        List<String> fields = List.of(
                "start=" + EventText.time(key.start()),
                "end=" + EventText.time(key.end()),
                "endpoint=" + key.endpoint(),
                "requests=" + row.requests(),
                "errors=" + row.errors(),
                "p95_ms=" + Csv.cell(row.p95()));
        return batch == null ? fields : Csv.join(List.of("batch=" + batch), fields);
    }

    @Override
    public Map<Fact, List<String>> expected() {
        Map<Fact, List<String>> facts = new HashMap<>();
        lists.forEach((name, rows) -> rows.forEach(row -> add(facts, name, row)));
        if (late != null) {
            facts.put(LATE, List.of(late.toString()));
        }
        return facts;
    }

    @Override
    public Map<Fact, List<String>> observed(Settings settings, Results results) {
        Map<Fact, List<String>> facts = new HashMap<>();
        lists.forEach((name, rows) -> asExpected(rows, actual(name, results)).forEach(row -> add(facts, name, row)));
        if (late != null) {
            facts.put(LATE, List.of(Long.toString(Accounts.of(settings, results).lost())));
        }
        return facts;
    }

    private static List<List<String>> actual(String list, Results results) {
        Set<WindowKey> alerts = results.alerts().stream().map(Alert::key).collect(Collectors.toSet());
        Stream<WindowRow> rows = switch (list) {
            case "closed" -> results.closed().stream();
            case "open" -> results.open().stream();
            case "alerts" -> results.windows().stream().filter(row -> alerts.contains(row.key()));
            default -> Stream.empty();
        };
        return list.equals("emitted")
                ? results.emitted().stream()
                        .map(each -> row(each.batch(), each.row()))
                        .toList()
                : rows.map(row -> row(null, row)).toList();
    }

    /**
     * Each actual row cut down to the fields of the expected row that it answers: one that it satisfies if there is
     * any, else one about the same window. A row that answers none stays whole.
     */
    private static List<List<String>> asExpected(List<List<String>> expected, List<List<String>> actual) {
        Map<Integer, Integer> expectedOfActual = new HashMap<>();
        List<List<String>> unsatisfied = new ArrayList<>();
        for (int row = 0; row < expected.size(); row++) {
            if (!pair(row, expected, actual, expectedOfActual, new HashSet<>())) {
                unsatisfied.add(expected.get(row));
            }
        }
        List<List<String>> cut = new ArrayList<>();
        for (int row = 0; row < actual.size(); row++) {
            List<String> fields = actual.get(row);
            Optional<List<String>> answered =
                    Optional.ofNullable(expectedOfActual.get(row)).map(expected::get);
            if (answered.isEmpty()) {
                answered = unsatisfied.stream()
                        .filter(wanted -> fields.containsAll(part(wanted, true)))
                        .findFirst();
                answered.ifPresent(unsatisfied::remove);
            }
            Set<String> names =
                    answered.orElse(fields).stream().map(ExpectedRows::name).collect(Collectors.toSet());
            cut.add(fields.stream().filter(field -> names.contains(name(field))).toList());
        }
        return cut;
    }

    /** A row that names few fields may fit several, so an earlier one gives way when it has another. */
    private static boolean pair(
            int row,
            List<List<String>> expected,
            List<List<String>> actual,
            Map<Integer, Integer> expectedOfActual,
            Set<Integer> tried) {
        for (int candidate = 0; candidate < actual.size(); candidate++) {
            if (actual.get(candidate).containsAll(expected.get(row)) && tried.add(candidate)) {
                Integer holder = expectedOfActual.get(candidate);
                if (holder == null || pair(holder, expected, actual, expectedOfActual, tried)) {
                    expectedOfActual.put(candidate, row);
                    return true;
                }
            }
        }
        return false;
    }

    private static void add(Map<Fact, List<String>> facts, String list, List<String> row) {
        String values = String.join(" ", part(row, false));
        List<String> rows = facts.computeIfAbsent(
                fact(String.join(" ", Csv.join(List.of(list), part(row, true)))), first -> new ArrayList<>());
        rows.add(values.isEmpty() ? list : values);
        Collections.sort(rows);
    }

    /** Whether a fact of an {@code expect} is about this row. */
    static boolean isAbout(Fact fact, List<String> row) {
        return fact.name() != null
                && Csv.join(LISTS, row).containsAll(List.of(fact.name().split(" ", -1)));
    }

    private static List<String> part(List<String> row, boolean identity) {
        return row.stream()
                .filter(field -> IDENTITY.contains(name(field)) == identity)
                .toList();
    }

    private static String name(String field) {
        return field.substring(0, field.indexOf('='));
    }

    private static Fact fact(String name) {
        return new Fact(Fact.Subject.EXPECTED, null, null, name);
    }
}
