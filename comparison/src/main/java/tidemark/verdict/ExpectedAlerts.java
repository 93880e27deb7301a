package tidemark.verdict;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.job.Settings;
import tidemark.result.Results;

/** The complete list of alerts, on the columns of {@code alerts.csv} that the user's file has. */
public record ExpectedAlerts(List<Integer> columns, List<List<String>> rows) implements Expectation {
    @Override
    public Map<Fact, List<String>> expected() {
        return facts(rows.stream());
    }

    @Override
    public Map<Fact, List<String>> observed(Settings settings, Results results) {
        return facts(results.alerts().stream()
                .map(alert -> columns.stream().map(alert.cells()::get).toList()));
    }

    private static Map<Fact, List<String>> facts(Stream<List<String>> alerts) {
        return alerts.collect(Collectors.groupingBy(
                cells -> new Fact(Fact.Subject.EXPECTED, null, null, String.join(",", cells)),
                Collectors.mapping(cells -> "alert", Collectors.toList())));
    }
}
