package tidemark.runfolder;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Values;

/**
 * How a run's streams are split. A record has the number of its partition within its stream, and a stream that is not
 * split is all in number 0.
 */
public record Partitions(Map<String, List<Partition>> byStream) {
    private static final Schema COLUMNS = Schema.of("input string, partition string, first_step int");

    /** One counts from step 0, unless it appeared in a live or resumed run. */
    public record Partition(String name, int firstStep) {}

    public List<Partition> of(String stream) {
        return byStream.getOrDefault(stream, List.of());
    }

    public List<String> names(String stream) {
        return of(stream).stream().map(Partition::name).toList();
    }

    /** The names of the partitions of each stream that has several. */
    public Map<String, List<String>> split() {
        Map<String, List<String>> split = new LinkedHashMap<>();
        byStream.keySet().stream()
                .filter(stream -> of(stream).size() > 1)
                .forEach(stream -> split.put(stream, names(stream)));
        return split;
    }

    /** Those that count in the first so many steps. */
    public static Partitions read(Layout layout, int steps) throws IOException {
        Map<String, List<Partition>> byStream = new LinkedHashMap<>();
        for (Row row : Files.exists(layout.partitions())
                ? Rows.read(layout.partitions(), COLUMNS).list()
                : List.<Row>of()) {
            if (row.get(2) instanceof Long first && first < steps) {
                byStream.computeIfAbsent(Values.text(row.get(0)), stream -> new ArrayList<>())
                        .add(new Partition(Values.text(row.get(1)), first.intValue()));
            }
        }
        return new Partitions(byStream);
    }

    public void write(Layout layout) throws IOException {
        List<Row> rows = new ArrayList<>();
        byStream.forEach((stream, own) -> own.forEach(each -> rows.add(Row.of(stream, each.name(), each.firstStep()))));
        if (rows.isEmpty()) {
            Files.deleteIfExists(layout.partitions());
        } else {
            new Rows(COLUMNS, rows).write(layout.partitions());
        }
    }

    /** The partition of each of a step's records, by its place in the step. */
    public static IntUnaryOperator ofRecords(Layout layout, int step) throws IOException {
        if (!Files.exists(layout.partitionsIn(step))) {
            return place -> 0;
        }
        try (Stream<String> lines = Files.lines(layout.partitionsIn(step))) {
            int[] numbers = lines.mapToInt(Integer::parseInt).toArray();
            return place -> numbers[place];
        }
    }
}
