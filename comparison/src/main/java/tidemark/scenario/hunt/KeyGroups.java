package tidemark.scenario.hunt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tidemark.job.StreamInput;
import tidemark.rows.Row;

/** Splits the inputs' samples by the job's key, so that the records of one group count towards no row of another's. */
final class KeyGroups {
    private static final int MOST_GROUPS = 8;

    /** A schedule needs several keys, to show a job that mixes them up. */
    private static final int KEYS_IN_A_GROUP = 3;

    private KeyGroups() {}

    /** There is one group, unless a column of the key is in every input and has values enough. */
    static List<Map<StreamInput, List<Row>>> split(Map<StreamInput, List<Row>> samples, List<String> key) {
        return key.stream()
                .filter(column -> samples.keySet().stream()
                        .allMatch(input -> input.schema().names().contains(column) && !column.equals(input.time())))
                .map(column -> by(column, samples))
                .filter(groups -> groups.size() > 1)
                .findFirst()
                .orElse(List.of(samples));
    }

    private static List<Map<StreamInput, List<Row>>> by(String column, Map<StreamInput, List<Row>> samples) {
        List<String> values = samples.entrySet().stream()
                .flatMap(sample -> sample.getValue().stream().map(row -> value(sample.getKey(), column, row)))
                .distinct()
                .toList();
        int count = Math.min(MOST_GROUPS, values.size() / KEYS_IN_A_GROUP);
        List<Map<StreamInput, List<Row>>> groups = new ArrayList<>();
        for (int at = 0; at < count; at++) {
            List<String> own = values.subList(at * values.size() / count, (at + 1) * values.size() / count);
            Map<StreamInput, List<Row>> group = new LinkedHashMap<>(samples);
            group.replaceAll((input, rows) -> rows.stream()
                    .filter(row -> own.contains(value(input, column, row)))
                    .toList());
            groups.add(group);
        }
        return groups.stream().anyMatch(group -> group.containsValue(List.of())) ? List.of(samples) : groups;
    }

    private static String value(StreamInput input, String column, Row row) {
        return String.valueOf(row.get(input.schema().names().indexOf(column)));
    }
}
