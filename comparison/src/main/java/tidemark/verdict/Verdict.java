package tidemark.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.model.Prediction;
import tidemark.model.Timing;
import tidemark.result.Results;

/** Every fact on which the sides, the model and the user's expectation are not all agreed. There is no tolerance. */
public record Verdict(List<Difference> differences) {
    public boolean agrees() {
        return differences.isEmpty();
    }

    public Status status() {
        return agrees() ? Status.AGREE : Status.DIFFER;
    }

    public List<Difference> about(Fact.Subject subject) {
        return differences.stream()
                .filter(difference -> difference.fact().subject() == subject)
                .toList();
    }

    /**
     * Compares the sides with each other, with the model and with what was expected.
     *
     * @param predictions the model's, on each clock that a side ran on
     */
    public static Verdict of(
            Settings settings, Map<Side, Results> sides, Map<Timing, Prediction> predictions, Expectation expectation) {
        Map<Party, Map<Fact, List<String>>> facts = new LinkedHashMap<>();
        Map<Party, Map<Fact, List<String>>> expectations = new LinkedHashMap<>();
        sides.forEach((side, results) -> {
            facts.put(
                    new Party.OfSide(side),
                    Facts.of(settings, results, Accounts.of(settings, results).lost()));
            expectations.put(new Party.OfSide(side), expectation.observed(settings, results));
        });
        sides.keySet().stream()
                .map(side -> Timing.of(side, settings.clock()))
                .sorted()
                .distinct()
                .forEach(timing -> {
                    Prediction model = requireNonNull(predictions.get(timing));
                    facts.put(new Party.OfModel(timing), Facts.of(settings, model.results(), model.lost()));
                });
        expectations.put(new Party.Expected(), expectation.expected());

        List<Difference> differences = new ArrayList<>(compare(facts));
        differences.addAll(compare(expectations));
        if (sides.values().stream()
                .allMatch(results ->
                        results.windows().isEmpty() && results.boroughs().isEmpty())) {
            differences.add(new Difference(Fact.of(Fact.Subject.ROWS), Map.of()));
        }
        differences.sort(Comparator.comparing(Difference::fact, Fact.ORDER));
        return new Verdict(differences);
    }

    private static List<Difference> compare(Map<Party, Map<Fact, List<String>>> parties) {
        List<Difference> differences = new ArrayList<>();
        parties.values().stream()
                .flatMap(facts -> facts.keySet().stream())
                .distinct()
                .forEach(fact -> {
                    Map<Party, List<String>> values = new LinkedHashMap<>();
                    parties.forEach((party, facts) -> values.put(party, facts.getOrDefault(fact, List.of())));
                    if (Set.copyOf(values.values()).size() > 1) {
                        differences.add(new Difference(fact, values));
                    }
                });
        return differences;
    }
}
