package tidemark.verdict;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.history.Results;
import tidemark.history.SideNotes;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.verdict.Difference.Subject;

/** Differences in how the sides are made, which count even where this input gives them the same rows. */
final class Declared {
    private Declared() {}

    /** Delays pair by their input. Where the sides name no input alike, they must have the same ones in all. */
    static List<Difference> delays(Map<Side, Results> sides) {
        Map<Party, List<SideNotes.Watermark>> timed = new LinkedHashMap<>();
        sides.forEach((side, results) ->
                timed.put(new Party.OfSide(side), results.notes().watermarks()));
        timed.values().removeIf(List::isEmpty);
        List<String> inputs = timed.values().stream()
                .flatMap(List::stream)
                .map(SideNotes.Watermark::input)
                .distinct()
                .filter(input -> timed.values().stream()
                                .filter(own -> own.stream()
                                        .anyMatch(each -> each.input().equals(input)))
                                .count()
                        > 1)
                .toList();
        return inputs.isEmpty()
                ? delays(timed, "", watermark -> true)
                : inputs.stream()
                        .flatMap(input ->
                                delays(timed, input, each -> each.input().equals(input)).stream())
                        .toList();
    }

    private static List<Difference> delays(
            Map<Party, List<SideNotes.Watermark>> sides, String input, Predicate<SideNotes.Watermark> wanted) {
        Map<Party, Rows> tables = new LinkedHashMap<>();
        sides.forEach((side, own) -> tables.put(
                side,
                new Rows(
                        Schema.of("input string, delay string"),
                        own.stream()
                                .filter(wanted)
                                .map(each -> Row.of(input, each.delay()))
                                .distinct()
                                .toList())));
        tables.values().removeIf(table -> table.list().isEmpty());
        return new Diff(Subject.DELAY, Matching.by("input"), tables).differences(null);
    }

    /** The sides that lack the output have not run. */
    static List<Difference> lackingOutput(Job job, Set<Side> writers) {
        return job.pairing()
                .map(output -> {
                    Schema name = Schema.of("output string");
                    Map<Party, Rows> tables = new LinkedHashMap<>();
                    writers.forEach(side ->
                            tables.put(new Party.OfSide(side), new Rows(name, List.of(Row.of(output.name())))));
                    output.lacking().forEach(side -> tables.put(new Party.OfSide(side), new Rows(name, List.of())));
                    return new Diff(Subject.OUTPUT, Matching.by("output"), tables).differences(null);
                })
                .orElse(List.of());
    }

    /** A sink that only appends would refuse such a side. */
    static List<Difference> retractions(Mode mode, Map<Side, Results> sides) {
        List<Difference> found = new ArrayList<>();
        sides.forEach((side, results) -> {
            if (mode == Mode.APPEND && results.notes().retractions() > 0) {
                Party own = new Party.OfSide(side);
                Map<Party, List<Map<String, @Nullable Object>>> rows = new LinkedHashMap<>();
                rows.put(own, List.of(Map.of("rows", results.notes().retractions())));
                sides.keySet().forEach(other -> rows.putIfAbsent(new Party.OfSide(other), List.of()));
                if (rows.size() == 1) {
                    rows.put(Party.Witness.APPEND_MODE, List.of());
                }
                found.add(new Difference(
                        Subject.RETRACTION,
                        null,
                        Map.of("side", side.name()),
                        List.of(),
                        rows,
                        rows.keySet().stream()
                                .filter(other -> !other.equals(own))
                                .map(other -> Set.of(own, other))
                                .collect(Collectors.toSet())));
            }
        });
        return found;
    }
}
