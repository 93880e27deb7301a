package tidemark.scenario.hunt;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Values;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;

/**
 * Guesses at the records behind a row that differs: those that share its key's values and lie nearest to its time, with the latest of each step and partition, which move the watermark. A guess only saves time, since the engines must still differ on it.
 */
final class LikelyRecords {
    private static final List<Integer> SIZES = List.of(8, 64, 2_048);

    private record Suspect(int place, long shared, long distance) {}

    private LikelyRecords() {}

    /** The smallest first. */
    static List<Scenario> of(Scenario whole, Map<String, @Nullable Object> key) {
        OptionalLong anchor = key.values().stream()
                .filter(Instant.class::isInstance)
                .mapToLong(time -> ((Instant) time).toEpochMilli())
                .min();
        List<Suspect> suspects = new ArrayList<>();
        Set<Integer> latest = new HashSet<>();
        for (Scenario.Stage step : whole.steps()) {
            Map<String, Map.Entry<Integer, Long>> ofStream = new HashMap<>();
            for (Scenario.Event event : step.events()) {
                Events.Facts facts = new Events(whole.compared()).facts(event.record());
                int place = suspects.size();
                long shared = key.entrySet().stream()
                        .filter(cell -> cell.getValue() != null
                                && Values.compare(
                                                cell.getValue(), facts.values().get(cell.getKey()))
                                        == 0)
                        .count();
                long after = facts.time() - anchor.orElse(facts.time());
                suspects.add(new Suspect(place, shared, after < 0 ? Long.MAX_VALUE / 2 - after : after));
                ofStream.merge(
                        facts.stream() + "@" + event.origin().partition(),
                        Map.entry(place, facts.time()),
                        BinaryOperator.maxBy(Map.Entry.comparingByValue()));
            }
            ofStream.values().forEach(record -> latest.add(record.getKey()));
        }
        boolean anyShares = suspects.stream().anyMatch(each -> each.shared() > 0);
        List<Integer> ranked = suspects.stream()
                .filter(each -> each.shared() > 0 || !anyShares)
                .sorted(Comparator.comparingLong((Suspect each) -> -each.shared())
                        .thenComparingLong(Suspect::distance))
                .map(Suspect::place)
                .toList();
        return SIZES.stream()
                .map(size -> Set.copyOf(ranked.subList(0, Math.min(size, ranked.size()))))
                .distinct()
                .flatMap(chosen -> Stream.of(
                        whole.keeping(chosen::contains),
                        whole.keeping(place -> chosen.contains(place) || latest.contains(place))))
                .filter(guess -> !guess.events().isEmpty())
                .toList();
    }
}
